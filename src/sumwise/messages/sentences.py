"""The sentences of a conclusion."""

TEXTS = {
    "scoped": ("{scope}: {body}", "{scope}：{body}"),
    "nothing": ("no rows match.", "没有符合条件的数据。"),
    "blank": ("(blank)", "（空）"),
    "between": ("; ", "；"),
    "aside": (" ({text})", "（{text}）"),
    "is": ("{name} is {value}", "{name}为 {value}"),
    "facts": ("{facts}.", "{facts}。"),
    "of": ("{label}, whose {facts}.", "{label}，{facts}。"),
    "each": ("{heading} — {entries}.", "{heading}分别为 {entries}。"),
    "exactly": ("{count}", " {count} "),
    "more_than": ("more than {count}", "超过 {count} "),
    "begins": ("there are {count}, beginning with {entries}.", "共{count}条，前几条是 {entries}。"),
    "extremes": (
        "of {count}, the highest {name} is {high} and the lowest {low}.",
        "共{count}项，{name}最高为 {high}，最低为 {low}。",
    ),
    "series": (
        "{name} went from {first} to {last}; the highest was {high} and the lowest {low}.",
        "{name}从 {first}到 {last}；最高为 {high}，最低为 {low}。",
    ),
}
