"""Why a reading that explains every word is doubted all the same."""

TEXTS = {
    "no_count": ("The question asks how many, but the result is a list.", "问题问的是数量，结果却是一份清单。"),
    "no_figure": ("The question asks for a figure, but the result has none.", "问题问的是一个数，结果里却没有。"),
    "unjoined": (
        "“{first}” and “{second}” were taken as two things to show; they may belong together.",
        "“{first}”和“{second}”被当成了两项内容，它们也可能是一回事。",
    ),
    "own_key": (
        "Each group is a single row, which is seldom what is meant.",
        "每个分组只有一行数据，这多半不是原意。",
    ),
    "clashing_periods": ("No row can be in both of the periods.", "没有哪一行能同时属于这两个时间段。"),
    "crossed_tables": (
        "The rows of {first} were matched with those of {second}, which the question may not mean.",
        "“{first}”的记录是按“{second}”来筛选或分组的，可能不是问题的原意。",
    ),
    "spending_as_takings": (
        "The question is about spending, but {column} looks like money that came in.",
        "问题问的是支出，而“{column}”看起来是收入。",
    ),
    "idle_description": ("“{word}” chose no rows, so all are listed.", "“{word}”没有筛掉任何一行，列出的是全部。"),
    "no_groups": ("“{word}” asks for a breakdown, but the result has none.", "“{word}”要求分组，结果却没有分组。"),
    "idle_word": ("“{word}” plays no part in the result.", "“{word}”没有体现在结果里。"),
    "exact_amount": (
        "{column} was taken to equal {number} exactly.",
        "这里按{column}恰好等于 {number} 来筛选。",
    ),
    "idle_bound": (
        "Comparing {column} with {number} leaves out no row, so another column or unit may be meant.",
        "按{column}与 {number} 比较，没有筛掉任何一行，原意也许是别的列或单位。",
    ),
    "best_end": ("“{word}” may mean the highest rate or the lowest.", "“{word}”可能指比率最高，也可能指最低。"),
    "always_one": ("A figure was divided by itself.", "这里是一个数除以它自己。"),
    "no_thread": (
        "“{word}” seems to change an earlier answer, but there is none to change.",
        "“{word}”像是要修改上一个回答，但没有可以承接的回答。",
    ),
    "afresh": (
        "This was taken as a new question, without the conditions of the one before.",
        "这里按新问题处理，没有沿用上一问的条件。",
    ),
    "not_summed": (
        "The question speaks of a total, but single rows were compared.",
        "问题说的是合计，这里比较的却是单行数据。",
    ),
    "earlier_doubt": (
        "This builds on an earlier question that was in doubt: {reason}",
        "这个问题承接上一问，而上一问有疑问：{reason}",
    ),
    "part_of_whole": (
        "The shares are of the named items together, not of everything.",
        "占比的分母是所列各项之和，不是全部数据。",
    ),
    "unchanged": ("Nothing in this question changed the answer before it.", "这个问题没有改变上一个回答。"),
    "loose_group": ("“{word}” was taken to ask for a row for each {column}.", "“{word}”被理解成了按{column}分组。"),
    "shared_average": ("The share is of averages, not of totals.", "这里的占比是按平均值算的，不是按合计。"),
    "single_rows": (
        "The conditions were held against single rows, though they may be about different ones.",
        "这些条件是按同一行判断的，原意也许是不同的行。",
    ),
}
