"""The reasons for low confidence."""

TEXTS = {
    "guessed_figure": (
        "The question names no figure, so {column} was used.",
        "问题没有指明用哪个数，这里用了“{column}”。",
    ),
    "guessed_value": ("It is a guess that “{word}” means {values}.", "“{word}”指 {values} 只是猜测。"),
    "guessed_column": ("It is a guess that “{word}” means {column}.", "“{word}”指“{column}”只是猜测。"),
    "guessed_count": ("The question names no figure, so rows were counted.", "问题没有指明用哪个数，这里统计了行数。"),
    "guessed_shape": (
        "The question's parts could be put together in other ways. Check what was computed.",
        "问题的各部分还可能有别的组合方式，请核对计算方法。",
    ),
    "only_years": ("{column} holds only years, so whole years were used.", "“{column}”只有年份，因此按整年计算。"),
    "only_months": (
        "{column} holds only months, so each counts as its first day.",
        "“{column}”只有月份，因此每个月都按当月第一天计算。",
    ),
    "periods_summed": ("Several periods were added together.", "几个时间段被合在一起计算了。"),
    "average_of_what": ("It is not clear what the average is to be taken over.", "不清楚要按什么求平均。"),
    "refers_to_ranking": (
        "The earlier question's filters were kept, but not its ranking.",
        "沿用了上一个问题的筛选条件，但没有沿用其中的排名。",
    ),
    "measure_replaced": (
        "It is not clear how much of the earlier question still holds.",
        "不清楚上一个问题中哪些部分仍然适用。",
    ),
    "unexplained": (
        "These words were not understood, and may have been ignored: {words}.",
        "这些词没有被理解，可能被忽略了：{words}。",
    ),
    "other_reading": (
        "It could also mean this, with another result: {reading}",
        "也可以这样理解，结果会不同：{reading}",
    ),
    "disagrees": (
        "Read word by word, the question gives another result: {reading}",
        "按问题的字面理解会得到不同的结果：{reading}",
    ),
    "tie": ("Others are tied with the last one shown.", "还有与最后一项并列的。"),
    "empty": ("No rows match, so a filter may not be what was meant.", "没有符合条件的数据，筛选条件可能与原意不符。"),
    "doubtful_table": (
        "It is not certain that {table} was read rightly: {reasons}",
        "不能确定“{table}”读取无误：{reasons}",
    ),
    "small_model": (
        "A small model wrote this query freely, and nothing confirms it.",
        "这条查询由小模型自由编写，没有别的依据可以印证。",
    ),
    "unused_value": (
        "The question names {value}, but the query does not use it.",
        "问题提到了“{value}”，查询却没有用到。",
    ),
    "unused_column": (
        "The question names {column}, but the query does not use it.",
        "问题提到了“{column}”，查询却没有用到。",
    ),
    "unused_number": (
        "The question has the number {number}, but the query does not.",
        "问题里有数字 {number}，查询里却没有。",
    ),
    "unused_period": (
        "The question is about {period}, but the query has no dates.",
        "问题问的是{period}，查询却没有限定日期。",
    ),
    "wrong_period": ("The query's dates are not those of {period}.", "查询的日期范围与{period}不一致。"),
    "invented_filter": (
        "The query has a condition that was not asked for: {condition}",
        "查询里有问题没有要求的条件：{condition}",
    ),
    "wrong_aggregate": (
        "The question says “{word}”, but the query computes something else.",
        "问题说的是“{word}”，查询算的却不是。",
    ),
    "invented_aggregate": (
        "The query takes {function}, which was not asked for.",
        "查询用了问题没有要求的 {function}。",
    ),
    "wrong_direction": (
        "The question says “{word}”, but the query sorts the other way.",
        "问题说的是“{word}”，查询的排序方向却相反。",
    ),
    "wrong_comparison": (
        "The query does not compare with {number} as the question does.",
        "查询与 {number} 的比较方式和问题不一致。",
    ),
    "lost_negation": (
        "The question says “{word}”, but the query leaves nothing out.",
        "问题说了“{word}”，查询却没有排除任何内容。",
    ),
    "invented_negation": (
        "The query leaves out {value}, which the question asks about.",
        "查询排除了问题想看的“{value}”。",
    ),
    "lost_group": (
        "The question asks for each {word}, but the query gives one total.",
        "问题要的是每个{word}，查询却只给了一个总数。",
    ),
    "inflated": (
        "Joining {other} repeats the rows of {table}, which distorts {figure}.",
        "连接“{other}”会让“{table}”的行重复，{figure} 因此不准。",
    ),
    "lost_default_filter": (
        "The query lacks the glossary's default filter: {condition}",
        "查询缺少术语表里的默认筛选条件：{condition}",
    ),
    "translated": (
        "“{words}” was taken to be something that the query names: perhaps {names}.",
        "“{words}”按查询里用到的名称理解，可能是 {names}。",
    ),
    "no_table": ("The query reads nothing from the data.", "查询没有读取任何数据。"),
    "former": ("former|first one|first", "前者|前一个|前一种|前面的|前面那个"),
    "latter": ("latter|last one|last", "后者|后一个|后一种|后面的|后面那个|最后一个|最后一种"),
    "no_such_point": (
        "That is no row of this result. Name one by {columns}.",
        "结果里没有这一行。请用{columns}指明一行。",
    ),
}
