import pytest
from hypothesis import given
from hypothesis import strategies as st

from mrlab.checks.comparison import Layout
from mrlab.checks.shrinking import minimise

SCORES = Layout(("word", "score"), numbers=("score",))
ROWS = st.lists(st.tuples(st.text("abé", min_size=1, max_size=2), st.integers(0, 3).map(str)))


@given(ROWS, st.randoms())
def test_order_is_free_but_each_row_counts(rows, random):
    shuffled = random.sample(rows, len(rows))
    assert SCORES.compare(rows, shuffled) is None
    if rows:
        assert SCORES.compare(rows, shuffled[1:]).missing == (shuffled[0],)
        assert SCORES.compare(rows, [*shuffled, rows[0]]).extra == (rows[0],)


@pytest.mark.parametrize(
    ("written", "same"),
    [("1e-05", True), ("0.000011", True), ("0.000012", False), ("nan", False), ("1_0", False)],
)
def test_numbers_are_compared_to_a_millionth(written, same):
    assert (SCORES.compare([("a", "0.00001")], [("a", written)]) is None) == same


def test_only_the_tab_that_hadoop_adds_is_ignored():
    assert SCORES.rows(b"a\t1\t\nb\t\nc\t1\t\t\n") == [("a", "1"), ("b", ""), ("c", "1", "", "")]


@given(st.sets(st.integers(0, 39), min_size=1, max_size=2))
def test_shrinking_keeps_just_what_the_failure_needs(needed):
    assert minimise(list(range(40)), needed.issubset, runs=40) == sorted(needed)


@given(st.integers(0, 10))
def test_shrinking_stops_after_its_runs(runs):
    tried = []
    assert len(minimise(list(range(100)), tried.append, runs)) == 100
    assert len(tried) == runs
