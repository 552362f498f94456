from hypothesis import given, settings
from hypothesis import strategies as st

from sumwise.models.grammar import Chars, Choice, Maybe, Repeat, Seq, alternatives, first_choice, matches, to_gbnf

GRAMMARS = st.recursive(
    st.text('a.*(|\\"\n[华', max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3).map(lambda parts: Seq(*parts))
        | st.lists(inner, min_size=1, max_size=3).map(lambda parts: Choice(*parts))
        | inner.map(Maybe)
    ),
    max_leaves=6,
)


@settings(max_examples=60, derandomize=True, database=None, deadline=None)
@given(GRAMMARS)
def test_the_pattern_allows_the_alternatives_and_nothing_longer(grammar):
    texts = alternatives(grammar)
    assert first_choice(grammar) in texts
    assert all(matches(grammar, text) and not matches(grammar, text + "z") for text in texts)


def test_open_or_large_grammars_have_no_list_of_alternatives():
    assert alternatives(Seq("a", Chars("0-9", 1, 2))) is None
    assert alternatives(Repeat(Choice(*"abc"), 0, 30)) is None


def test_gbnf_escapes_text_and_spells_out_classes():
    grammar = Seq('"a"\n', Maybe(Choice("x", "华")), Chars(r"[\d.]", 1, 4))
    assert to_gbnf(grammar) == r'root ::= "\"a\"\n" (("x" | "华")){0,1} [0-9.]{1,4}'
