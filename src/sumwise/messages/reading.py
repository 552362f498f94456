"""What is said about reading a file: refusals, what was left out, and doubts."""

_FORMATS = ("CSV, TSV, XLSX, XLS, ODS, Parquet or JSON", "CSV、TSV、XLSX、XLS、ODS、Parquet 或 JSON")

TEXTS = {
    # Progress
    "decoding": ("Decoding {file}", "正在解码 {file}"),
    "checking": ("Checking the values in {file}", "正在检查 {file} 中的值"),
    "loading": ("Loading {file}", "正在导入 {file}"),
    "sheet": ("Reading sheet {sheet} of {file}", "正在读取 {file} 的工作表 {sheet}"),
    # Options
    "bad_header_row": (
        "The header row cannot be {value}: count from 1, or give 0 for a table without a header.",
        "表头行不能是 {value}：请从 1 开始数；没有表头时填 0。",
    ),
    "bad_separator": (
        "The separator cannot be {value!r}: give one character, or “tab”.",
        "分隔符不能是 {value!r}：请填一个字符，或填 tab。",
    ),
    "bad_encoding": (
        "There is no text encoding named {value}. Usual ones are utf-8, gb18030, big5, utf-16 and cp1252.",
        "没有名为 {value} 的文字编码。常用的有 utf-8、gb18030、big5、utf-16 和 cp1252。",
    ),
    "bad_column_types": (
        'Column types must map names to kinds, as in {{"zip": "text"}}.',
        '列类型应当写成“列名: 类型”，例如 {{"邮编": "text"}}。',
    ),
    "bad_choice": ("{name} cannot be {value!r}. Choose from {choices}.", "{name} 不能是 {value!r}。可选：{choices}。"),
    "no_such_sheet": (
        "{file} has no sheet {sheet}. Its sheets are: {sheets}.",
        "{file} 中没有工作表 {sheet}。现有：{sheets}。",
    ),
    "no_such_column": (
        "A type was given for {names}, but this file has no such column. Its columns are: {columns}.",
        "为 {names} 指定了类型，但此文件没有这一列。现有的列：{columns}。",
    ),
    "header_row_is_empty": (
        "Row {row} is empty, so it cannot be the header. Give another with --header-row.",
        "第 {row} 行是空的，不能作表头。请用 --header-row 另选一行。",
    ),
    "type_does_not_fit": (
        "Column {column} cannot be read as {kind}: it holds values such as {values}.",
        "“{column}”列无法按 {kind} 读取：其中的值如 {values}。",
    ),
    # Refusals
    "not_found": ("There is no file {path}.", "找不到文件 {path}。"),
    "cannot_open": ("{path} cannot be opened: {reason}.", "无法打开 {path}：{reason}。"),
    "empty": ("{file} is empty. Save or download it again.", "{file} 是空文件。请重新保存或下载。"),
    "no_table": (
        "No table was found in {file}. If it has one, name its header with --header-row.",
        "{file} 中没有找到表格。如果确有表格，请用 --header-row 指明表头行。",
    ),
    "truncated": (
        "{file} is incomplete: its end is missing. Download or copy it again.",
        "{file} 不完整，缺少结尾部分。请重新下载或复制。",
    ),
    "damaged": (
        "{file} is damaged or incomplete. Get it again, or open it in the program that made it and save a new copy.",
        "{file} 已损坏或不完整。请重新获取，或用生成它的程序打开后另存一份。",
    ),
    "password": (
        "{file} is protected by a password. Open it, remove the password and save a copy.",
        "{file} 设有密码。请打开文件、取消密码后另存一份。",
    ),
    "is_picture": (
        f"{{file}} is a picture, not a table. Give a {_FORMATS[0]} file.",
        f"{{file}} 是图片，不是表格。请提供 {_FORMATS[1]} 文件。",
    ),
    "is_pdf": (
        f"{{file}} is a PDF document. Export its table as {_FORMATS[0]}.",
        f"{{file}} 是 PDF 文档。请把其中的表格导出为 {_FORMATS[1]}。",
    ),
    "is_document": (
        f"{{file}} is a document, not a table. Give a {_FORMATS[0]} file.",
        f"{{file}} 是文档，不是表格。请提供 {_FORMATS[1]} 文件。",
    ),
    "is_archive": ("{file} is a compressed archive. Unpack it first.", "{file} 是压缩包。请先解压。"),
    "is_database": (
        "{file} is an SQLite database. Give it as a source of its own, or export its tables as CSV.",
        "{file} 是 SQLite 数据库。请单独作为数据源提供，或把其中的表导出为 CSV。",
    ),
    "is_lock_file": (
        "{file} is the lock file that Excel keeps beside an open workbook. Give the workbook itself.",
        "{file} 是 Excel 打开工作簿时生成的临时文件。请提供工作簿本身。",
    ),
    "not_text": (
        f"{{file}} is not a {_FORMATS[0]} file, or its encoding is unusual. If it is text, give --encoding.",
        f"{{file}} 不是 {_FORMATS[1]} 文件，或者编码少见。如果它是文本，请用 --encoding 指明编码。",
    ),
    "wrong_encoding": (
        "{file} is not {encoding} text throughout. Give its encoding with --encoding, or save it as UTF-8.",
        "{file} 并非全部是 {encoding} 编码。请用 --encoding 指明编码，或另存为 UTF-8。",
    ),
    "unclosed_quote": (
        "In {file}, a quotation mark on line {line} is never closed. "
        "The file may be cut off; otherwise correct the line.",
        "{file} 第 {line} 行的引号没有闭合。文件可能不完整；否则请改正这一行。",
    ),
    "bad_line": (
        "Line {line} of {file} does not fit the rest: it has too many fields, a stray quotation mark or another "
        "encoding. Correct it, or split the file into smaller ones.",
        "{file} 第 {line} 行与其他行不一致：字段过多、引号错位或编码不同。请改正，或把文件拆小。",
    ),
    "unnamed_values": (
        "Some rows of {file} have values in a column without a header. Give that column a name.",
        "{file} 中有些行在没有表头的列里有值。请给这一列加上名称。",
    ),
    "bad_json": (
        "{file} is not valid JSON at line {line}, column {column}. It may be cut off. "
        "If it is a CSV file, give --separator.",
        "{file} 在第 {line} 行第 {column} 列不是有效的 JSON，文件可能不完整。"
        "如果它是 CSV，请用 --separator 指明分隔符。",
    ),
    # Limits
    "too_large": (
        "{file} is larger than the limit of {limit:,} MB. Split it, or raise SUMWISE_MAX_FILE_MB.",
        "{file} 超过 {limit:,} MB 的上限。请拆分文件，或调高 SUMWISE_MAX_FILE_MB。",
    ),
    "unpacks_too_large": (
        "{file} unpacks to more than the limit of {limit:,} MB. Save it as CSV, or raise SUMWISE_MAX_UNPACKED_MB.",
        "{file} 解压后超过 {limit:,} MB 的上限。请另存为 CSV，或调高 SUMWISE_MAX_UNPACKED_MB。",
    ),
    "too_many_columns": (
        "The file has more than the limit of {limit:,} columns. "
        "Delete stray cells on the right, or raise SUMWISE_MAX_COLUMNS.",
        "文件超过 {limit:,} 列的上限。请删除右侧多余的单元格，或调高 SUMWISE_MAX_COLUMNS。",
    ),
    "too_many_cells": (
        "The file has more than the limit of {limit:,} cells for a sheet or an irregular text file. "
        "Delete stray cells, save it as a CSV file of one plain table, or raise SUMWISE_MAX_SHEET_CELLS.",
        "文件超过了工作表或不规整文本 {limit:,} 个单元格的上限。"
        "请删除远处多余的单元格，另存为只含一张规整表格的 CSV，或调高 SUMWISE_MAX_SHEET_CELLS。",
    ),
    "cell_too_long": (
        "A cell holds more than the limit of {limit:,} characters. Shorten it, or raise SUMWISE_MAX_CELL_CHARACTERS.",
        "有单元格超过 {limit:,} 个字符的上限。请缩短内容，或调高 SUMWISE_MAX_CELL_CHARACTERS。",
    ),
    "nested_too_deeply": ("{file} is nested too deeply to be a table.", "{file} 的嵌套层数过多，无法作为表格读取。"),
    "workbook_limit": (
        "{file} could not be read. "
        "{reason} Save it as CSV, or raise SUMWISE_WORKBOOK_SECONDS or SUMWISE_WORKBOOK_MEMORY_MB.",
        "未能读取 {file}。{reason}请另存为 CSV，或调高 SUMWISE_WORKBOOK_SECONDS、SUMWISE_WORKBOOK_MEMORY_MB。",
    ),
    # What was left out
    "removed_title": ("Row {rows}: the title {texts}", "第 {rows} 行：标题 {texts}"),
    "removed_note": ("Row {rows}: notes, such as {texts}", "第 {rows} 行：说明文字，如 {texts}"),
    "removed_beside": ("Row {rows}: notes beside the table, such as {texts}", "第 {rows} 行：表格旁的说明，如 {texts}"),
    "removed_total": (
        "Row {rows}: totals or averages ({texts}), which would be counted twice",
        "第 {rows} 行：合计或平均（{texts}），保留会重复计算",
    ),
    "removed_spare": ("Row {rows}: unused rows that hold only a serial number", "第 {rows} 行：只有序号的空行"),
    "removed_header": ("Row {rows}: the header again", "第 {rows} 行：重复的表头"),
    "removed_section": (
        "Row {rows}: group headings ({texts}), now a column of their own",
        "第 {rows} 行：分组标题（{texts}），已单独成列",
    ),
    # Warnings about the layout
    "no_header": (
        "Row {row} looks like data, so the columns were numbered. If it is the header, give --header-row {row}.",
        "第 {row} 行看起来是数据，所以各列按顺序命名。如果它是表头，请加 --header-row {row}。",
    ),
    "unsure_header": (
        "The header was taken to begin in row {row}, but that is not certain. "
        "Give --header-row if it is wrong (0 for none).",
        "已把第 {row} 行当作表头的开始，但不能确定。如有误，请用 --header-row 指明（没有表头填 0）。",
    ),
    "unsure_split": (
        "The columns on either side of an empty one were read as separate tables. If they are one, give --header-row.",
        "空列两侧的内容被读成了两张表。如果它们是同一张表，请用 --header-row 指明表头行。",
    ),
    "unsure_join": (
        "The columns on either side of an empty one were read as one table. If they are two, give each a title. "
        "If they are one, --header-row says so.",
        "空列两侧的内容被读成了一张表。如果它们是两张表，请给每张表加上标题；"
        "如果确是一张，可用 --header-row 指明表头行。",
    ),
    "parts_of_rows": (
        "Rows such as {texts} are part of the row above them. They were kept, so a column's sum counts them twice.",
        "{texts} 等行是上一行的组成部分，已保留，因此对整列求和会重复计算。",
    ),
    "unsure_sections": (
        "Rows that hold only a label ({texts}) were taken for group headings, not for records.",
        "只有一个名称的行（{texts}）被当作分组标题，而不是记录。",
    ),
    "maybe_total": (
        "Row {rows} ({texts}) may be a total, but that is not certain, so it was kept. "
        "If it is one, delete it from the file.",
        "第 {rows} 行（{texts}）可能是合计，但不能确定，已保留。如果确是合计，请从文件中删除。",
    ),
    "towering_row": (
        "The first or last row holds a number far above the others. "
        "It was kept; if it is a total, delete it from the file.",
        "第一行或最后一行的数值远大于其他行，已保留。如果它是合计，请从文件中删除。",
    ),
    "maybe_note": (
        "Row {rows} holds only {texts}. It was kept as a record, but may be a note.",
        "第 {rows} 行只有 {texts}，已作为记录保留，但它可能是说明文字。",
    ),
    "total_differs": (
        "The total in row {rows} ({texts}) is not the sum of the rows. It was left out, and answers use the rows.",
        "第 {rows} 行的合计（{texts}）与各行之和不符。该行已去掉，回答以各行数据为准。",
    ),
    "subtotals_by_wording": (
        "Rows labelled {texts} were left out as totals. The file is too long for their sums to be checked.",
        "标有 {texts} 的行已作为合计去掉。文件太长，未核对其数值。",
    ),
    "repeated_headers": (
        "The header comes again among the rows, and was left out there.",
        "数据中夹有重复的表头，已去掉。",
    ),
    "filled_down": (
        "Blanks in {columns} were filled with the label above them, as merged cells would be.",
        "{columns} 中的空白已按合并单元格处理，填入了上方的名称。",
    ),
    "merged_amounts": (
        "Numbers in {columns} are merged over several rows. "
        "Each stands on its first row only, so that sums stay right.",
        "{columns} 中有跨行合并的数字。每个数只记在第一行，以免重复求和。",
    ),
    "renamed": ("Blank or repeated headers were named {columns}.", "空白或重复的表头已命名为 {columns}。"),
    "long_rows": (
        "Row {rows} has more fields than the header, so its values may be in the wrong columns. "
        "Put quotation marks around values that contain the separator.",
        "第 {rows} 行的字段比表头多，值可能错位。请给含有分隔符的值加上引号。",
    ),
    "short_rows": (
        "Row {rows} has fewer fields than the others. The last ones were taken as missing.",
        "第 {rows} 行的字段比其他行少，末尾的字段已按缺失处理。",
    ),
    "some_short_rows": (
        "Some rows have fewer fields than the others. The last ones were taken as missing.",
        "有些行的字段比其他行少，末尾的字段已按缺失处理。",
    ),
    "cut_off": (
        "The file ends in the middle of row {row}, so it may be incomplete. Download or copy it again.",
        "文件在第 {row} 行中途结束，可能不完整。请重新下载或复制。",
    ),
    "hidden_sheet": ("Sheet {sheet} is hidden in the workbook. It was read.", "工作表 {sheet} 是隐藏的，已一并读取。"),
    "skipped_sheets": (
        "These sheets hold text but no table, and were left out: {sheets}. --sheet with --header-row reads one anyway.",
        "以下工作表只有文字，没有表格，已跳过：{sheets}。如需读取，请同时指定 --sheet 和 --header-row。",
    ),
    "hidden_rows": (
        "Row {rows} is hidden or filtered out in the sheet, but is counted.",
        "第 {rows} 行在工作表中被隐藏或筛掉，但仍计入。",
    ),
    "hidden_columns": ("Hidden columns were read too: {columns}.", "隐藏的列也已读取：{columns}。"),
    "uncalculated": (
        "Formulas in {columns} were saved without their results, and are missing. Open the workbook and save it again.",
        "{columns} 中的公式没有保存计算结果，已按缺失处理。请打开工作簿后重新保存。",
    ),
    # Warnings about values
    "ambiguous_dates": (
        "The dates in {column} can be read in more than one order; {value} was read as {date}. "
        "Settle it with --date-order dmy, mdy or ymd.",
        "“{column}”列的日期有不止一种读法，{value} 被读作 {date}。请用 --date-order dmy、mdy 或 ymd 指明。",
    ),
    "date_order_does_not_fit": (
        "{value} in {column} is no date in the order {order}, so the column was read in the order that fits it.",
        "“{column}”列的 {value} 不符合 {order} 的顺序，该列已按与其相符的顺序读取。",
    ),
    "ambiguous_decimal": (
        "The numbers in {column} can be read in two ways; {value} was read as {number}. Settle it with --decimal . "
        "or --decimal ,",
        "“{column}”列的数字有两种读法，{value} 被读作 {number}。请用 --decimal . 或 --decimal , 指明小数点。",
    ),
    "serial_dates": (
        "The numbers in {column} were read as Excel dates: {value} is {date}.",
        "“{column}”列的数字已按 Excel 日期读取：{value} 即 {date}。",
    ),
    "time_zones": (
        "{column} has times of several time zones. All are given in UTC.",
        "“{column}”列含有多个时区的时间，已统一为 UTC。",
    ),
    "stray_in_numbers": (
        "{column} is mostly numbers but also holds {values}, so it was kept as text. "
        "With --column-type {column}=number those count as missing.",
        "“{column}”列大多是数字，但含有 {values}，所以保留为文本。"
        "加 --column-type {column}=number 可把这些值当作缺失。",
    ),
    "stray_in_dates": (
        "{column} is mostly dates but also holds {values}, so it was kept as text. "
        "With --column-type {column}=date those count as missing.",
        "“{column}”列大多是日期，但含有 {values}，所以保留为文本。加 --column-type {column}=date 可把这些值当作缺失。",
    ),
    "mixed_numbers": (
        "{column} mixes decimal points and decimal commas, so it was kept as text. Write its numbers in one way.",
        "“{column}”列混用了小数点和小数逗号，所以保留为文本。请统一写法。",
    ),
    "mixed_dates": (
        "{column} mixes day-first and month-first dates, so it was kept as text. Write its dates in one order.",
        "“{column}”列混用了日在前和月在前的日期，所以保留为文本。请统一写法。",
    ),
    "mixed_currencies": (
        "{column} mixes currencies ({currencies}). They were not converted, so its sum has no meaning.",
        "“{column}”列混有多种货币（{currencies}），未作换算，求和没有意义。",
    ),
    "mixed_percentages": (
        "Only some numbers in {column} have a percent sign. 12% was read as 0.12, and 12 as 12.",
        "“{column}”列只有部分数字带百分号。12% 被读作 0.12，12 仍是 12。",
    ),
    "rounded_ids": (
        "Long ids in {column} had already lost digits in a spreadsheet, as in {values}. Export them again as text.",
        "“{column}”列的长编号已在电子表格中丢失了位数，如 {values}。请按文本格式重新导出。",
    ),
    "unfit_values": (
        "{count} different values in {column} do not fit the type that was asked for, and are missing: {values}.",
        "“{column}”列有 {count} 种值不符合指定的类型，已按缺失处理：{values}。",
    ),
    "lookalikes": (
        "{column} has spellings that look like one value, and they are counted apart: {values}.",
        "“{column}”列有些写法看起来是同一个值，目前分开统计：{values}。",
    ),
}
