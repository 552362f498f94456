"""The conclusion of a result whose intent is known, which can name its ranking, its change and what it counts."""

from dataclasses import replace
from typing import Any

from sumwise.plan import Table
from sumwise.query import intent as blocks
from sumwise.query.intent import Aggregate, Bucket, Combined, During, Measure, Ref, find
from sumwise.query.moving import each_part
from sumwise.query.phrases import singular
from sumwise.query.wording import Wording
from sumwise.report.sentences import ALL_NAMED, Sentence, led_by, spaced_text


def conclusion(table: Table, wording: Wording, only: list[int] | None = None) -> str:
    """With `only`, just those columns of the result are spoken of."""
    nodes = wording.shown() or [field.ref for field in wording.catalog.by_table[wording.intent.table]]
    if only is not None:

        def picked(items: list[Any]) -> list[Any]:
            return [item for place, item in enumerate(items) if place in only]

        nodes, rows = picked(nodes), list(map(picked, table.rows))
        table = Table(picked(table.columns), rows, table.truncated, picked(table.kinds), picked(table.styles))
    return led_by(setting(wording), _Conclusion(table, wording, nodes).body(), wording.language)


def setting(wording: Wording) -> list[str]:
    """The period and the filters, as phrases that can open a sentence."""
    intent, language = wording.intent, wording.language
    said: list[str] = []
    conditions = []
    for condition in intent.filters:
        if isinstance(condition, During):
            # A period alone would be taken for the main date's, not for that of a birth or a delivery.
            if condition.ref in [field.ref for field in wording.catalog.dates(intent.table)[:1]]:
                said.insert(0, wording.during(condition))
            else:
                conditions.append(wording.clause(condition))
        elif isinstance(condition, blocks.OnWeekdays):
            said.append(spaced_text("sentences.on_days", language, days=wording.condition(condition)))
        elif isinstance(condition, blocks.Has | blocks.Reaches):
            said += [spaced_text("sentences.among", language, things=wording.among(condition))] * (
                condition != _counted_among(wording)
            )
        else:
            conditions.append(wording.condition(condition))
    conditions += map(wording.test, intent.tests)
    return said + [spaced_text("sentences.where", language, conditions=wording.all_of(conditions))] * bool(conditions)


def _counted_among(wording: Wording) -> blocks.Has | blocks.Reaches | None:
    """The condition that says which things a lone count counts, as "with no orders" does."""
    intent = wording.intent
    things = wording.counted(intent.measures[0]) if len(intent.measures) == 1 and not intent.groups else ""
    related = [each for each in intent.filters if isinstance(each, blocks.Has | blocks.Reaches)]
    return next((each for each in related if things == wording.plural(wording.names.thing(each.key))), None)


def _timeless(measure: Measure) -> Measure:
    def without_period(node: Aggregate) -> Aggregate:
        return replace(node, where=tuple(each for each in node.where if not isinstance(each, During)))

    changed: Measure = each_part(measure, Aggregate, without_period)
    return changed


class _Conclusion:
    def __init__(self, table: Table, wording: Wording, nodes: list[Any]) -> None:
        self.wording, self.intent, catalog = wording, wording.intent, wording.catalog
        self.nodes = nodes
        rows = [[self._spoken(node, cell) for node, cell in zip(self.nodes, row, strict=True)] for row in table.rows]
        names = [wording.column(node) for node in self.nodes]
        for place, node in enumerate(self.nodes):
            if isinstance(node, blocks.Share) and node.measure in self.nodes and len(rows) <= ALL_NAMED:
                names[place] = wording.say("short_share")
            elif isinstance(node, Combined) and node.op == "change" and not node.name and self.intent.groups:
                lag = next((each.lag for each in find(node.right, Aggregate)), "")
                form = "change_on_year" if lag == "year" else "change_on_last" if lag else "change_in"
                names[place] = wording.say(form, figure=wording.measure(_timeless(node.left)), grain=lag)
        self.sentence = sentence = Sentence(
            replace(table, rows=rows), wording.language, sum(node in self.intent.groups for node in nodes), names
        )
        sentence.figures = [place for place in sentence.figures if self._is_figure(self.nodes[place])]
        sentence.labels = [place for place in range(len(names)) if place not in sentence.figures]
        # A key that is there only to tell namesakes apart is left out where there are none.
        for place, node in enumerate(self.nodes):
            key = catalog.identity(node) if isinstance(node, Ref) else node
            if key != node and key in self.intent.groups and len({row[place] for row in rows}) == len(rows):
                sentence.labels = [other for other in sentence.labels if self.nodes[other] != key]
        if self.intent.columns and len(rows) > 1:
            keys = [
                p
                for p in sentence.labels[1:]
                if isinstance(n := self.nodes[p], Ref) and catalog[n].role == "identifier"
            ]
            sentence.labels = [place for place in sentence.labels if place not in keys][:2]
        self.say = sentence.say

    def _spoken(self, node: object, cell: Any) -> Any:
        is_weekday = isinstance(node, Bucket) and node.grain == "weekday" and cell is not None
        return self.wording.say("weekdays").split()[int(cell) - 1] if is_weekday else cell

    def _is_figure(self, node: object) -> bool:
        """A year or an id is written without a thousands separator, and has no range worth stating."""
        if isinstance(node, Aggregate) and node.function in ("min", "max", "mode", "median"):
            node = node.operand
        return self.wording.catalog[node].numeric if isinstance(node, Ref) else not isinstance(node, Bucket)

    def _thing(self, place: int) -> str:
        node = self.nodes[place]
        return self.wording.names.thing(node) if isinstance(node, Ref) else self.sentence.names[place]

    def body(self) -> str:
        sentence, intent = self.sentence, self.intent
        if sentence.is_empty:
            return self.say("nothing")
        if intent.limit and intent.order and not sentence.table.truncated:
            return self._ranking()
        if intent.measures and not intent.groups:
            return self._count() or self._change() or sentence.body()
        things = list(dict.fromkeys(map(self._thing, sentence.labels)))
        if intent.measures and sentence.figures:
            return sentence.body(
                self.wording.say("list", items=things), self.wording.plural(things[0]) if len(things) == 1 else ""
            )
        if intent.distinct or intent.measures or (len(sentence.rows) <= ALL_NAMED and len(things) == 1):
            return sentence.body(things=self.wording.plural(things[0]) if len(things) == 1 else "")
        return sentence.body(things=self.wording.plural(self.wording.names.rows(intent.table)))

    def _count(self) -> str:
        things = self.wording.counted(self.intent.measures[0]) if len(self.nodes) == 1 else ""
        if not things:
            return ""
        row, related = self.sentence.rows[0], _counted_among(self.wording)
        things = singular(things) if row[0] == 1 else things
        things = self.wording.among(related, things) if related else things
        return self.say("there_is" if row[0] == 1 else "there_are", count=self.sentence.figure(row, 0), things=things)

    def _change(self) -> str:
        """Two periods, and by how much the figure rose or fell from one to the other."""
        row, last = self.sentence.rows[0], self.nodes[-1]
        if not isinstance(last, Combined) or last.op != "change" or self.nodes[:2] != [last.left, last.right]:
            return ""
        periods = [set(find(side, During)) for side in (last.left, last.right)]
        if len(row) != 4 or None in row or not row[2] or any(len(each) != 1 for each in periods):
            return ""

        now, before = (
            self.say("at", value=self.sentence.figure(row, place), when=self.wording.during(each.pop()))
            for place, each in enumerate(periods)
        )
        sizes = [abs(cell) for cell in row]
        difference, change = self.sentence.figure(sizes, 2), self.sentence.figure(sizes, 3)
        said = {"name": self.wording.measure(_timeless(last.left)), "now": now, "before": before}
        return self.say("rose" if row[2] > 0 else "fell", change=change, difference=difference, **said)

    def _ranking(self) -> str:
        intent, sentence, wording = self.intent, self.sentence, self.wording
        assert intent.order
        key, rows = intent.order.key, sentence.rows
        ranked = self.nodes.index(key) if key in self.nodes else None
        within = [place for place, node in enumerate(self.nodes) if node in intent.within]
        labels = [place for place in sentence.labels if place not in within and place != ranked]
        others = [place for place in sentence.figures if place != ranked] if intent.columns or intent.measures else []
        if not labels or key is None:
            return self.say("scoped", scope=wording.rank(), body=sentence.body())
        thing = self._thing(labels[0]) if intent.groups else wording.names.rows(intent.table)

        def entry(row: list[Any]) -> str:
            figures = [sentence.cell(row, ranked)] if ranked is not None else []
            figures += [f"{sentence.names[place]} {sentence.cell(row, place)}" for place in others[:2]]
            said = " · ".join(sentence.cell(row, place) for place in labels[:3])
            said += self.say("aside", text=figures) if figures else ""
            return self.say("winner", label=said, group=[sentence.cell(row, p) for p in within]) if within else said

        entries = self.say("between").join(map(entry, rows[:ALL_NAMED]))
        entries = self.say("and_more", entries=entries, count=len(rows) - ALL_NAMED) if rows[ALL_NAMED:] else entries
        form = "best_within" if within else "nth" if intent.offset else "top" if rows[1:] else "best"
        return self.say(
            form,
            thing=thing,
            things=thing if intent.limit == 1 else self.wording.plural(thing),
            count=intent.offset + 1 if intent.offset else len(rows),
            groups=[sentence.names[place] for place in within],
            end=wording.end(),
            key=wording.column(key) if ranked is None else sentence.names[ranked],
            entries=entries,
        )
