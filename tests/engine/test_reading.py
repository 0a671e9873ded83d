"""However a file is split, each record is read whole, and once."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mrlab.engines.local import compression, lines
from mrlab.engines.local.read import read_plain_text, read_records
from mrlab.engines.local.split import make_splits
from mrlab.engines.local.store import LocalStore
from mrlab.streaming.globs import escape
from mrlab.streaming.job import Job
from mrlab.streaming.plan import Plan

PAGES = "StreamXmlRecordReader,begin=<p>,end=</p>"
sizes = st.integers(1, 12)


def made_of(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=14).map(b"".join)


@pytest.fixture(scope="module")
def splits_of(tmp_path_factory):
    path = tmp_path_factory.mktemp("reading") / "in"

    def splits_of(data, size, **fields):
        path.write_bytes(data)
        plan = Plan(Job(inputs=(str(path),), output="out", mapper="cat", **fields))
        return plan, sorted(make_splits(plan, size, 1), key=lambda split: split.start)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compression, "CHUNK", 3)
        patch.setattr(lines, "BLOCK", 4)
        yield splits_of


def records(plan, splits):
    batches = [batch for split in splits for batch in read_records(split, plan)]
    return [k for b in batches for k in b.keys], [v for b in batches for v in b.values]


@given(made_of(b"a", b"bcd", b"\n", b"\r", b"\r\n", b"\xff"), sizes)
def test_lines(splits_of, data, size):
    plan, splits = splits_of(data, size)
    offsets, found = records(plan, splits)
    assert found == data.splitlines()
    assert all(data.startswith(line, int(at)) for at, line in zip(offsets, found, strict=True))
    plain = b"".join(block for split in splits for block in read_plain_text(split))
    assert plain == b"".join(line + b"\n" for line in found)


@given(made_of(b"a", b"\n", b"<", b"=>", b"<=>"), sizes)
def test_a_delimiter_of_ones_own(splits_of, data, size):
    delimiter = (("textinputformat.record.delimiter", "<=>"),)
    _, found = records(*splits_of(data, size, properties=delimiter))
    assert found == (data.removesuffix(b"<=>").split(b"<=>") if data else [])


@given(made_of(b"<p>a</p>", b"<p>\nlong text\n</p>", b"<p><b></b></p>", b"x", b"\n"), sizes)
def test_xml(splits_of, data, size):
    found, _ = records(*splits_of(data, size, input_reader=PAGES))
    assert found == re.findall(rb"<p>.*?</p>", data, re.DOTALL)


@given(made_of(b"<p>", b"</p>", b"<", b"</", b"<p", b"p", b">", b"x"))
def test_xml_markers_match_as_a_matcher_that_never_looks_back(splits_of, data):
    def end_of(marker, start):
        matched = 0
        for at in range(start, len(data)):
            matched = matched + 1 if data[at] == marker[matched] else 0
            if matched == len(marker):
                return at + 1
        return None

    expected, end = [], 0
    while (begun := end_of(b"<p>", end)) and (end := end_of(b"</p>", begun - 3)):
        expected.append(data[begun - 3 : end])
    assert records(*splits_of(data, 1000, input_reader=PAGES))[0] == expected


@pytest.mark.parametrize("name", ["a,b", "[1]", "{x}", "a}b,c", "{", "*?", "back\\slash", "é #%20"])
def test_an_escaped_path_names_itself_alone(tmp_path, name):
    for other in (name, "a", "1", "x"):
        (tmp_path / other).write_text("x")
    plan = Plan(Job(inputs=(escape(str(tmp_path / name)),), output="out"))
    assert [split.path.name for split in make_splits(plan, 9, 1)] == [name]


def test_a_large_file_gives_every_core_an_equal_share(tmp_path):
    with (tmp_path / "in").open("wb") as file:
        file.truncate(350_000_000)
    plan = Plan(Job(inputs=(str(tmp_path / "in"),), output="out"))
    assert [len(make_splits(plan, None, cores)) for cores in (2, 8)] == [4, 8]


def test_the_store_overwrites_nothing():
    store = LocalStore()
    with store.scratch() as folder:
        for name in ("a", "b"):
            with store.write(f"{folder}/new/{name}") as file:
                file.write(name.encode())
        for change in (store.copy, store.rename):
            with pytest.raises(FileExistsError):
                change(f"{folder}/new/a", f"{folder}/new/b")
        store.copy(f"{folder}/new", f"{folder}/copy")
        store.delete(f"{folder}/new")
        assert store.glob(f"{folder}/*/[ab]") == store.children(f"{folder}/copy")
    assert not store.exists(folder)
