"""What "its", "them" and "that region" stand for: the things or the rows of an earlier question."""

from dataclasses import replace

from sumwise.analysis.context import Context, Work
from sumwise.analysis.ellipsis import figure_of
from sumwise.analysis.found import column_of, identity_of, is_one_of, things_of
from sumwise.analysis.inheritance import Inheritance
from sumwise.analysis.references import Reference, find_reference
from sumwise.analysis.subjects import Subject, plainly, read_subject
from sumwise.analysis.tasks import Solved
from sumwise.analysis.words import comparing, has, outlying, pattern, pointing, purposes, relating, without
from sumwise.errors import InputError
from sumwise.messages import text
from sumwise.query import intent as blocks
from sumwise.query.catalog import Catalog
from sumwise.query.compiling.scope import Scope, name
from sumwise.query.intent import Aggregate, Bucket, Condition, Dimension, During, Intent, Ref, find, home_of
from sumwise.query.wording import Wording
from sumwise.report.findings import Finding


def follow(heir: Inheritance, reference: Reference, source: Solved, intent: Intent, work: Work) -> None:
    """What "its", "them" or "that region" stands for."""
    assert source.memo
    context, question, selects = work.context, work.question, source.memo["selects"]
    noun = reference.noun
    if _is_the_figure(reference, intent, selects, work):
        heir.about = reference.replaced_by(_figures_of(intent, heir.catalog)[0].column)
        heir.conditions = list(intent.filters)
        heir.totals = intent if intent.groups and intent.measures else None
        return
    if noun and noun.item.kind == "grain" and not any(map(noun.names, intent.groups)) and periods_of(source):
        selects = ""  # after "the best month of 2025", "that year" is 2025
    is_negated = bool(selects) and has(outlying.ALL_BUT, question)
    if is_negated:
        reference = find_reference(without(heir.about, outlying.ALL_BUT), context) or reference
        reference = replace(reference, after=pattern(f"^{outlying.AFTERWARDS}").sub("", reference.after))
    heir.about = plainly(reference.replaced_by(), context)
    heir.rows = "" if selects and intent.measures else rows_meant(heir.about, intent, context)
    heir.about = with_its_rows(heir, reference, context)
    is_its_period = periods_of(source) and reference.noun and reference.noun.item.kind == "grain"
    is_its_period = is_its_period and not any(map(reference.names, intent.groups))
    heir.names_period = bool(is_its_period)
    subject = read_subject(heir.about, context)
    chosen = [condition for condition in intent.filters if not any(find(condition, During))]
    if not (intent.groups or selects or subject.groups) and (part := _part_counted(intent)):
        intent = replace(intent, filters=(*intent.filters, *part))
        chosen += part
    if not selects and (things := _things_chosen(intent, subject)):
        heir.conditions = things
    elif not selects or has(pointing.AMONG, question):
        heir.conditions = [*chosen, *(c for c in intent.filters if c not in chosen), *periods_of(source)]
    else:
        # Rows that were left out stay out, and an unsaid figure is the earlier one with all its conditions.
        figure = figure_of(intent, heir.catalog)
        is_alike = (
            intent.distinct
            or all(isinstance(group, Bucket) for group in intent.groups or [None])
            or (figure and subject.leaves_room_for(figure) and not subject.tables)
        )
        heir.conditions += [c for c in chosen if is_alike or c in heir.live or getattr(c, "negated", False)]
        heir.conditions += [c for c in intent.filters if c in heir.live and c not in heir.conditions]
    if selects:
        take_found(heir, reference, source.finding, intent, selects, work, is_negated)
        heir.rows = "" if intent.measures else rows_meant(heir.about, intent, context)
        heir.rows = intent.table if noun and noun.names(Ref(intent.table, "")) and not intent.measures else heir.rows
    elif (
        has(pointing.OF_THE_WHOLE, heir.about)
        and chosen
        and not (subject.has("by", "every", "most", "least") or subject.intent.filters)
    ):
        heir.found, heir.conditions = chosen, [c for c in heir.conditions if c not in chosen]
        heir.about, heir.as_share = _without_share(heir.about, intent, context), True
    elif has(pointing.TWO_GROUPS, reference.pointer):
        heir.groups = _shown(intent) or [*[c.ref for c in chosen if isinstance(c, blocks.OneOf)][-1:]]
        heir.conditions = [c for c in heir.conditions if intent.groups or not set(find(c, Ref)) & {*heir.groups}]
    elif has(pointing.BREAKS_DOWN, question) or has(pointing.EACH_OF_THEM, f"{reference.pointer} {question}"):
        is_timeless = (
            len(intent.groups) > 1 and has(pointing.ADDS_UP, question)
        ) or reference.pointer.lower() == "their"
        listed = (
            heir.catalog.label(intent.table)
            if not intent.measures and intent.table != subject.intent.table and has(pointing.EACH, question)
            else ()
        )
        heir.groups = [
            group
            for group in _shown(intent) or listed
            if not (isinstance(group, Bucket) and (subject.has("every") or is_timeless))
        ]
        heir.about, heir.each = without(heir.about, pointing.APIECE), has(pointing.EACH, question)
    elif intent.groups and not is_its_period and has(pointing.ONE_THING, reference.pointer):
        work.warnings.append(context.say("not_one_thing", word=reference.pointer, number=source.finding.number))
    _name_the_contenders(heir, reference, intent, context)


def _things_chosen(earlier: Intent, subject: Subject) -> list[Condition]:
    """After "which customers have an overdue invoice", "their calls" are all the calls of those customers."""
    catalog = subject.catalog
    shown = {home_of(column) for column in earlier.columns}
    owner = next(iter(shown)) if len(shown) == 1 and not earlier.measures else ""
    if not owner or (key := catalog.key(owner)) is None or not set(catalog.label(owner)) <= set(earlier.columns):
        return []
    below = [c for c in earlier.filters if not catalog.joins.reaches_up(owner, home_of(c))]
    homes = {home_of(condition) for condition in below}
    if len(homes) != 1 or not catalog.joins.reaches_up(subject.intent.table, owner):
        return []
    is_same_rows = subject.intent.table in homes and not set(find(subject.intent.filters, Ref)) & set(find(below, Ref))
    others = [condition for condition in earlier.filters if condition not in below]
    return [] if is_same_rows else [*others, blocks.Has(key, homes.pop(), tuple(below))]


def _part_counted(earlier: Intent) -> list[Condition]:
    """After "what share were late", "they" are the late ones."""
    shares = (each for each in earlier.measures if isinstance(each, blocks.Combined) and each.op == "share")
    parts = [share.left.where for share in shares if isinstance(share.left, Aggregate)]
    return [*parts[0]] if len(parts) == 1 else []


def _is_the_figure(reference: Reference, earlier: Intent, selects: str, work: Work) -> bool:
    """In "its correlation with cost", "it" is the one figure of the question before."""
    if selects or reference.noun or not has(relating.CORRELATION, work.question):
        return False
    subject = read_subject(reference.replaced_by(), work.context)
    return len(_figures_of(earlier, subject.catalog)) == len(subject.figures) == 1


def _figures_of(intent: Intent, catalog: Catalog) -> list[Ref]:
    return [ref for ref in dict.fromkeys(find(intent.columns or intent.measures, Ref)) if catalog[ref].numeric]


def _shown(intent: Intent) -> list[Dimension]:
    return list(intent.groups) or [column for column in intent.columns if intent.distinct and isinstance(column, Ref)]


def _without_share(about: str, earlier: Intent, context: Context) -> str:
    """The figure of "what share of the total is that"."""
    about = without(about, pointing.OF_THE_WHOLE)
    subject = read_subject(about, context)
    figure = figure_of(earlier, subject.catalog) or Aggregate("count", earlier.table)
    if subject.intent.filters or subject.unexplained:
        return about
    figure = subject.measure if subject.names_figure else figure
    return Wording(earlier, subject.catalog, context.run.language, exact=True).measure(figure)


def with_its_rows(heir: Inheritance, reference: Reference, context: Context) -> str:
    """ "Count them by carrier" must not count the carriers."""
    if not heir.rows or reference.pointer != "them":
        return heir.about
    if verb := pattern(pointing.COUNTS_THEM).search(reference.before):  # by itself, "count" may be a column
        return replace(reference, before=reference.before[: verb.start()]).replaced_by(
            f"{text('analysis.number_of', 'en')} {heir.rows}"
        )
    return reference.replaced_by(heir.rows) if read_subject(reference.before, context).has("count") else heir.about


def rows_meant(about: str, chosen: Intent, context: Context) -> str:
    """In "count them by doctor" the rows that were chosen are counted; in "count their doctors", the doctors."""
    items = read_subject(about, context).items
    after_by = {item.place + 1 for item in items if item.kind == "by"}
    return "" if any(item.kind == "table" and item.place not in after_by for item in items) else chosen.table


def take_found(
    heir: Inheritance,
    reference: Reference,
    finding: Finding,
    intent: Intent,
    selects: str,
    work: Work,
    negated: bool = False,
) -> None:
    context, table = work.context, finding.table
    rows = table.rows[:1] if selects == "first" else table.rows
    listed = [c for c in intent.columns if isinstance(c, Ref) and reference.names(c)][:1]
    things = things_of(intent, heir.catalog)
    things = [thing for thing in things if reference.names(thing)] or [*listed] or things
    if negated and not rows:
        return
    if not rows or not things or table.truncated:
        raise InputError("analysis.cannot_build_on" if rows else "analysis.nothing_found", number=finding.number)
    identities = {identity_of(thing, heir.catalog) for thing in things}
    if len(identities) > 1 and len(rows) > 1:
        things = [thing for thing in things if thing not in intent.within][-1:] or things[-1:]
        work.warnings.append(context.say("unclear_reference", word=reference.pointer, number=finding.number))
    step = finding.steps[-1]
    if step.tool == "find_outliers" and not intent.measures and not any(map(reference.names, things)):
        things = _telling_rows_apart(things, intent, heir)
    # An earlier query is repeated inside this one, so that it all runs in the data's own engine.
    source = f"({step.code}) AS earlier" if step.kind == "sql" and len(finding.steps) == 1 else step.name
    heir.steps.append(step)
    for thing in things:
        place = intent.groups.index(thing) if intent.measures else table.columns.index(column_of(thing).column)
        values = tuple(dict.fromkeys(row[place] for row in rows if row[place] is not None))
        if not values:
            raise InputError("analysis.nothing_found", number=finding.number)
        condition = is_one_of(thing, values, heir.catalog)
        subquery = f"SELECT {name(table.columns[place])} FROM {source}{' LIMIT 1' if selects == 'first' else ''}"
        home = home_of(thing)
        if negated and isinstance(condition, blocks.OneOf | During):
            condition = replace(condition, negated=True)
        elif negated:
            raise InputError("analysis.cannot_build_on", number=finding.number)
        among = f"{Scope(heir.catalog, home, ()).value(thing)} IN ({subquery})"
        heir.found.append(condition)
        heir.live[condition] = blocks.Term("", f"({among}) IS NOT TRUE" if negated else among, home)
    if negated:
        return
    question, subject = work.question, read_subject(heir.about, context)
    is_lumped = has(pointing.TOGETHER, question) or not (
        intent.measures or (has(pointing.EACH, question) and not subject.groups) or _wants_each_value(subject)
    )
    # Chinese says 各 where it wants an average for each.
    is_lumped = is_lumped or (has(pointing.THEIR_AVERAGE, question) and not has(pointing.EACH, question))
    # Split by a column of its own, a question is about the things as a group, unless it says "each" of them.
    is_split = (
        not has(purposes.PIVOT, question)
        and bool(subject.groups)
        and all(isinstance(group, Ref) for group in subject.groups)
    )
    is_lumped = is_lumped or (
        is_split and bool(subject.intent.measures) and not has(pointing.EACH_ONE_OF_THEM, question)
    )
    heir.groups = things if len(rows) > 1 and not is_lumped else []
    heir.each = has(pointing.EACH, question)
    if has(pointing.OF_THE_WHOLE, heir.about) and not subject.groups and not subject.intent.filters:
        heir.about, heir.as_share = _without_share(heir.about, intent, context), True
    heir.about = without(heir.about, pointing.APIECE)
    if (
        has(comparing.AGAINST_THE_REST, question)
        and len(rows) == 1
        and not (subject.has("period") or heir.against_the_rest)
    ):
        work.warnings.append(context.say("no_comparison", number=finding.number))


def _wants_each_value(subject: Subject) -> bool:
    """ "Their marks" are not their average mark."""
    is_level = bool(subject.figures) and not any(subject.catalog[figure].additive for figure in subject.figures)
    return is_level and not subject.has("aggregate", "by", "count")


def _telling_rows_apart(things: list[Dimension], intent: Intent, heir: Inheritance) -> list[Dimension]:
    """Where rows have no key, other rows share an outlier's date. None of them shares its figure."""
    if any(heir.catalog[column_of(thing)].column.unique for thing in things):
        return things
    figures = [column for column in intent.columns if isinstance(column, Ref) and heir.catalog[column].numeric]
    return [*figures[:1]] or things


def _name_the_contenders(heir: Inheritance, reference: Reference, intent: Intent, context: Context) -> None:
    """ "Which of those is highest" does not say what they are."""
    subject: Subject = read_subject(heir.about, context)
    things = things_of(intent, heir.catalog)
    if reference.noun and has(pointing.ONE_THING, reference.pointer):
        return
    if things and subject.has("most", "least") and not any(i.is_thing or i.kind == "grain" for i in subject.items):
        name = Wording(intent, heir.catalog, context.run.language, True).name(things[-1])
        table = column_of(things[-1]).table
        is_key = things[-1] == heir.catalog.key(table) and (len(things) > 1 or not intent.measures)
        heir.about = reference.replaced_by(table if is_key else name)  # a table shows its names beside its key
        heir.groups = []


def periods_of(solved: Solved) -> list[During]:
    """Of two that were compared, the one that was asked about."""
    if not solved.memo:
        return []
    intent: Intent = blocks.decode(solved.memo["intent"])
    related = [c for c in intent.filters if isinstance(c, blocks.Has) and not c.negated]
    return [c for c in intent.filters if isinstance(c, During)] or [*find((intent.measures[:1], related), During)][:1]
