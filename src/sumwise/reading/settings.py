"""The limits on what is read."""

from dataclasses import dataclass

from sumwise.settings import setting

MEGABYTE = 1 << 20


@dataclass(frozen=True)
class ReadingSettings:
    max_file_mb: int = setting(20_000, "The largest text, JSON or Parquet file that is read, in MB.")
    max_unpacked_mb: int = setting(2_000, "The largest workbook that is read, in MB, packed or unpacked.")
    max_columns: int = setting(4_000, "The most columns in one table.")
    max_cell_characters: int = setting(1_000_000, "The most characters in one cell.")
    max_sheet_cells: int = setting(
        20_000_000, "The most cells in one sheet, or in a text file that is not one regular table."
    )
    workbook_seconds: float = setting(15.0, "The time allowed for parsing a small workbook, in seconds.")
    workbook_seconds_per_mb: float = setting(1.0, "The further time allowed for each MB of an unpacked workbook.")
    workbook_memory_mb: int = setting(4_096, "The memory allowed for parsing a workbook, in MB.")
