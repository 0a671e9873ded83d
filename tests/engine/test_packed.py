"""The shuffle on arrays gives just what the plain one does."""

import pickle
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mrlab.engines.local.packed import sorting, spans
from mrlab.engines.local.packed.batch import Packed
from mrlab.engines.local.packed.buffer import PackedBuffer
from mrlab.engines.local.partition import partition
from mrlab.engines.local.records import Records
from mrlab.engines.local.sort import Order, sort
from mrlab.streaming.keyfields import KeySpec, cut, cut_all
from mrlab.streaming.plan import KeyFields, LineFormat

PIECES = [b"a", b"b", b"\0", b"\xff", "é".encode(), b"\t", b",", b"1", b"a long common prefix"]
NUMBERS = [
    "0",
    "-0",
    "7",
    "007",
    "-7",
    "7.0",
    "7.50",
    "-7.5",
    ".5",
    "-.25",
    "",
    "-",
    "12",
    "1.",
    "00",
]
NUMBERS += ["0.123456789012345678", "999999999999999999", "-99999999999999999"]

texts = st.lists(st.sampled_from(PIECES), max_size=7).map(b"".join)
numbers = st.lists(st.sampled_from(NUMBERS), max_size=4).map(lambda row: ",".join(row).encode())
lines = st.one_of(*(st.lists(kind, min_size=1, max_size=25) for kind in (texts, numbers)))
forms = st.builds(LineFormat, st.sampled_from([b"\t", b","]), st.integers(1, 3))
small = st.integers(0, 3)
specs = st.builds(
    KeySpec,
    first_field=small,
    first_byte=st.sampled_from([1, 1, 0, 2]),
    last_field=small,
    last_byte=st.sampled_from([0, 0, 1, 3]),
    numeric=st.booleans(),
    reverse=st.booleans(),
)
key_fields = st.none() | st.builds(
    KeyFields, st.lists(specs, min_size=1, max_size=3).map(tuple), st.just(b",")
)


@pytest.fixture(autouse=True, scope="module")
def few_rows_are_many():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sorting, "FEW", 2)
        patch.setattr(spans, "FEW", 2)
        yield


def both(lines, form):
    repeats = [1 + row % 3 for row in range(len(lines))]
    plain = Records.parse(lines, form)
    plain.repeats = repeats
    return plain, Packed.parse(b"\n".join([*lines, b""]), form, repeats)


@given(lines, forms, forms)
def test_records(lines, form, other_form):
    plain, packed = both([*lines, b"x" * 300], form)
    assert packed.unpacked() == plain
    assert pickle.loads(pickle.dumps(packed[::-1])).unpacked() == plain[::-1]
    assert Packed.join([packed[1:], plain]).unpacked() == Records.join([plain[1:], plain])
    assert b"".join(packed.lines(other_form)) == b"".join(plain.lines(other_form))
    sizes = [batch.serialized_size(keys=True, values=True) for batch in (plain, packed)]
    assert sizes[0] == sizes[1]


@settings(max_examples=400)
@given(lines, forms, key_fields, st.booleans())
def test_sorting(lines, form, fields, by_value):
    order = Order(fields, by_value)
    plain, packed = both(lines, form)
    assert order.holds_for(packed) == order.holds_for(plain)
    plain, packed = sort(plain, order), sort(packed, order)
    assert packed.unpacked() == plain
    assert packed.count_groups() == plain.count_groups()


@settings(max_examples=200)
@given(lines, forms, key_fields, st.sampled_from([2, 7, 1000]))
def test_partitioning(lines, form, fields, reducers):
    plan = SimpleNamespace(reducers=reducers, partitioner=fields, key_class="")
    plain, packed = (partition(batch, plan) for batch in both(lines, form))
    assert {number: share.unpacked() for number, share in packed.items()} == plain


@given(st.lists(lines, max_size=4), forms)
def test_the_buffer_loses_no_line(blocks, form):
    buffer = PackedBuffer(form)
    for block in blocks:
        buffer.add(b"\n".join([*block * 3, b""]))
    plain = Records.parse([line for block in blocks for line in block * 3], form)
    written = [b"".join(batch.lines(LineFormat(b"|"))) for batch in (plain, buffer.empty())]
    assert sorted(written[0].splitlines()) == sorted(written[1].splitlines())


@given(lines, specs)
def test_cutting_many_keys_is_cutting_each(keys, spec):
    assert list(cut_all(keys, spec, b",")) == [cut(key, spec, b",") for key in keys]
