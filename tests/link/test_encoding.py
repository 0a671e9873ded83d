"""Values come back as they went in, and ranks agree with Python's == and <."""

import io
from collections import Counter, namedtuple
from datetime import datetime
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from mrlab.errors import MrlabError
from mrlab.link._sequence_files import read_sequence_file, write_sequence_file
from mrlab.link.task.pairs import as_text, read_pairs, write_pairs
from mrlab.link.task.ranks import directed_rank, rank
from mrlab.link.task.values import decode, encode

texts = st.text(
    st.sampled_from('\0\t\n\r\x1d\x1e\x1f\x01 !."\\aé\x85\u2028\ud83d\ude00\uffff😀'), max_size=4
)
numbers = st.integers() | st.floats(allow_nan=False) | st.booleans()
plain = texts | numbers | st.none() | st.binary(max_size=3) | st.dates()
values = st.recursive(
    plain,
    lambda inner: st.lists(inner) | st.lists(inner).map(tuple) | st.dictionaries(plain, inner),
    max_leaves=6,
)
ALIKE = [0, -0.0, False, 1, 1.0, True, 2**53, 2.0**53, 2**53 + 1, "", "1", b"", b"1", None, "\x1e"]
ALIKE += [(), [], {}, set(), frozenset(), ((),), ("",), ("", ""), ("\x1es",), (1,), (1.0,), [True]]
ALIKE += [{1: 2, 3: 4}, {3.0: 4, True: 2}, {1: 4, 3: 2}, {1, 9}, frozenset([9.0, 1]), {(1, 2)}]
ALIKE += [{1: 2}, ((1,), 2), ((1, 2),), (1, (2,)), 10**5000, -(10**5000)]


@given(st.lists(st.tuples(values, values), max_size=3))
@example([(float("nan"), -0.0), (Counter(b=1, a=0), {1, 2}), (frozenset(), {"tuple": [1]})])
@example([("x" * 127, 2**63 - 1), ("é" * 64, -(2**63)), ("x" * 70_000, 2**63)])
def test_files_keep_values_and_their_types(pairs):
    text, binary = io.StringIO(), io.BytesIO()
    write_pairs(pairs, text.write)
    stored = io.BytesIO(text.getvalue().encode(errors="surrogatepass"))
    assert repr(list(read_pairs(as_text(stored), "file"))) == repr(pairs)
    write_sequence_file(pairs, binary)
    binary.seek(0)
    assert repr(list(read_sequence_file(binary, "file"))) == repr(pairs)


def test_ranks_are_equal_just_when_values_are():
    for one in ALIKE:
        assert decode(encode(one)) == one
        assert [rank(one) == rank(other) for other in ALIKE] == [one == other for other in ALIKE]


@pytest.mark.parametrize(
    "kind",
    [numbers, texts, st.binary(max_size=2), st.lists(st.tuples(texts, numbers), max_size=2)],
    ids=["numbers", "texts", "bytes", "lists of tuples"],
)
@given(data=st.data())
def test_ranks_sort_as_python_does(kind, data):
    items = data.draw(st.lists(kind, max_size=8))
    assert sorted(items, key=lambda x: rank(x).encode(errors="surrogatepass")) == sorted(items)
    assert sorted(items, key=lambda x: directed_rank(x, False) + ".f") == sorted(items)
    assert sorted(items, key=lambda x: directed_rank(x, True) + ".f") == sorted(items, reverse=True)


@pytest.mark.parametrize(
    "value",
    [np.float64(1), Decimal(1), namedtuple("Point", "x")(1), datetime(2020, 1, 1), iter([]), 1j],
    ids=lambda value: type(value).__name__,
)
def test_a_value_that_would_come_back_changed_is_refused(value):
    with pytest.raises(MrlabError, match=f"Cannot store the type .*{type(value).__name__}"):
        encode([value])


def test_a_list_that_holds_itself_is_refused():
    loop = []
    loop.append(loop)
    with pytest.raises(MrlabError, match="holds itself"):
        encode(loop)
