"""Which table holds what a verb says was done."""

from collections.abc import Iterable

from sumwise.language import vocabulary
from sumwise.query.catalog import Catalog
from sumwise.query.lexicon import word_list


def table_acted_on(catalog: Catalog, verbs: Iterable[str]) -> str:
    """修 happens in the 维修记录, and 签 in the table with a 签约日期. Empty unless the verbs point to just one."""
    events = [table for table in catalog.tables if catalog.holds_events(table)]
    for verb in (verb.rstrip("了").replace("过", "").lower() for verb in verbs):
        fitting = [table for table in events if _names_it(catalog, table, verb)]
        if (
            verb
            and len(fitting) == 1
            and (len(events) > 1 or fitting != [catalog.main_table])
            and verb not in word_list("vague_verbs")
        ):
            return fitting[0]
    return ""


def _names_it(catalog: Catalog, table: str, verb: str) -> bool:
    dated = catalog.dates(table)[0]
    if verb.isascii():
        stems = {vocabulary.stem(verb), *["sale"] * (verb in ("sell", "sells", "sold", "selling"))}
        return bool(stems & {word.stem for word in (*catalog.table_words[table], *dated.words)})
    if verb in ("卖", "出货", "出过货"):
        return any(name in table for name in ("销售", "出货", "售出"))
    return verb in table or verb in dated.ref.column
