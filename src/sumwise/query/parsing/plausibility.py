"""Holds a finished reading against the form of its question. Each oddity is a doubt, so a plainer reading wins."""

from collections.abc import Callable

from sumwise.query.intent import Intent
from sumwise.query.parsing.draft import Draft
from sumwise.query.parsing.odd_figures import (
    counted_amounts,
    counted_as_change,
    counted_money,
    crossed_tables,
    idle_ratios,
    no_money,
    shared_averages,
    spending_as_takings,
    unanswered_count,
    uncounted_persons,
    uncounted_things,
    unmet_totals,
    unnamed_winner,
    unsummed_totals,
)
from sumwise.query.parsing.odd_groups import (
    counted_groups,
    grouped_by_own_key,
    kinds_as_rows,
    lone_leaders,
    loose_groups,
    lost_breakdown,
    nothing_picked,
    pinned_groups,
    shared_columns,
    unasked_rows,
    unjoined_figures,
    unjoined_things,
)
from sumwise.query.parsing.odd_words import (
    broken_words,
    clashing_periods,
    exact_amounts,
    idle_bounds,
    idle_description,
    idle_links,
    idle_names,
    loose_dates,
    lost_division,
    lost_units,
    repeated_values,
    single_row_counts,
    unmet_pairs,
)
from sumwise.query.parsing.oddities import Oddities

RULES: tuple[Callable[[Draft, Intent], Oddities], ...] = (
    unanswered_count,
    uncounted_persons,
    lost_units,
    crossed_tables,
    counted_money,
    broken_words,
    counted_as_change,
    spending_as_takings,
    idle_description,
    clashing_periods,
    unjoined_figures,
    unjoined_things,
    shared_columns,
    grouped_by_own_key,
    lost_breakdown,
    idle_links,
    exact_amounts,
    uncounted_things,
    no_money,
    idle_ratios,
    lost_division,
    unnamed_winner,
    idle_bounds,
    unsummed_totals,
    loose_groups,
    idle_names,
    counted_groups,
    repeated_values,
    shared_averages,
    unmet_pairs,
    loose_dates,
    nothing_picked,
    kinds_as_rows,
    counted_amounts,
    single_row_counts,
    pinned_groups,
    unasked_rows,
    unmet_totals,
    lone_leaders,
)


def doubt_oddities(draft: Draft, intent: Intent) -> None:
    draft.doubts += [found for rule in RULES for found in rule(draft, intent)]
