"""Words such as 这半年 and "over those months", which stand for a period that the request has already named."""

import re
from functools import partial

from sumwise.analysis.context import Context
from sumwise.analysis.subjects import read_subject
from sumwise.analysis.words import has, pattern, pointing, splitting
from sumwise.messages import language_of, text


def with_plain_stretches(request: str, context: Context) -> str:
    return pattern(pointing.THAT_STRETCH).sub(partial(_plain, context), request)


def _plain(context: Context, stretch: re.Match[str]) -> str:
    before = stretch.string[: stretch.start()]
    own = pattern(f"{splitting.SENTENCE_END}|{splitting.COMMA}|{splitting.BEFORE_NEXT_STEP}").split(before)[-1]
    is_named = read_subject(before.removesuffix(own), context).has("period")
    # After "the three best months", those months are the ones that were found.
    if not is_named or read_subject(own, context).has("period") or has(pointing.RANKS_PERIODS, before):
        return stretch[0]
    return text("analysis.in_that_period", language_of(stretch[0]))
