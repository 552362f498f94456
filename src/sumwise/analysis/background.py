"""Takes a request's background out of it: why it is asked, and for whom."""

from sumwise.analysis.context import Context
from sumwise.analysis.subjects import read_subject
from sumwise.analysis.tasks import Task, kind_of
from sumwise.analysis.words import asking, attaching, drawing, has, pattern, remarking, splitting, without


def without_background(request: str, context: Context) -> tuple[str, list[str]]:
    """The request, and those of its remarks that may have held a condition."""
    request = pattern(remarking.BEFORE_THE_WISH).sub(r"\g<reason>, ", request)
    parts = pattern(f"({splitting.SENTENCE_END}|{splitting.COMMA})").split(request)
    doubtful, reasons = [], []
    for place in range(0, len(parts) - 2, 2):
        piece, rest = parts[place].strip(), "".join(parts[place + 2 :])
        if _is_a_reason(piece, context) and without(rest, splitting.SENTENCE_END):
            reasons.append(piece)
            doubtful += [piece] * _may_choose_rows(piece, rest, context)
            parts[place : place + 3] = "", "", pattern(remarking.SO).sub("", parts[place + 2])
            parts[place + 2] = parts[place + 2][:1].upper() + parts[place + 2][1:] if place else parts[place + 2]
    request, remarks = _without_opening_sentence("".join(parts), context)
    request = _with_the_suspect_figure(request, " ".join([*reasons, *remarks]), context)
    return pattern(remarking.NUMBERED_BY_WORDS).sub("\n", request).strip(), doubtful + remarks


def _with_the_suspect_figure(request: str, remarks: str, context: Context) -> str:
    """After "some of the hours look wrong", the outliers are those of the hours."""
    first = pattern(f"{splitting.SENTENCE_END}|{splitting.COMMA}|{splitting.BEFORE_NEXT_STEP}").split(request.strip())[
        0
    ]
    if not remarks or kind_of(first, "") != "outliers" or read_subject(Task(first, "outliers").about, context).figures:
        return request
    figures = read_subject(remarks, context).figures
    return request.replace(first, f"{first} {figures[0].column}", 1) if len(figures) == 1 else request


def _is_a_reason(piece: str, context: Context) -> bool:
    if not has(remarking.PURPOSE, piece) or has(f"{remarking.SHAPES_A_QUESTION}|{drawing.CHART_WISH}", piece):
        return False
    subject = read_subject(piece, context)
    is_named = any(item.is_number_column and item.sense.cost <= 0 for item in subject.items) and subject.is_complete
    return kind_of(piece, "") in ("query", "reconcile") and not (
        is_named or subject.has("compare") or has(attaching.LEAVES_OUT, piece)
    )


def _may_choose_rows(piece: str, rest: str, context: Context) -> bool:
    """ "I'm reviewing the North" may narrow what follows; "for the partners' meeting" does not."""
    items = read_subject(piece, context).items
    values = [item.text for item in items if item.kind == "value" and item.sense.cost <= 0]
    starts = ((item.text, item.sense.data.start) for item in items if item.kind == "period")
    past = [said for said, start in starts if start and start < context.run.today]
    return any(said not in rest.lower() for said in (*values * (not piece.lower().startswith("for ")), *past))


def _without_opening_sentence(request: str, context: Context) -> tuple[str, list[str]]:
    """One that asks nothing, and of which too little is understood."""
    end = pattern(splitting.SENTENCE_END).search(request)
    if not end or not has(asking.ASKS, request[end.end() :]):
        return request, []
    first = request[: end.start()]
    says_more = f"{asking.ASKS}|{attaching.OPENS_FILES}|{attaching.NARROWS}|{drawing.CHART_WISH}|{attaching.PREAMBLE}"
    if has(says_more, first) or kind_of(first, "") != "query" or has("[?？]", end[0]):
        return request, []
    subject = read_subject(first, context)
    is_personal = has(attaching.OF_THE_ASKER, first) and not subject.figures
    if len(subject.unexplained) < 2 or subject.has("value", "period", "number", "by", *["every"] * (not is_personal)):
        return request, []
    return request[end.end() :], [first]
