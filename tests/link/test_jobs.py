"""Jobs as users write them. Those that take `anywhere` run on real Hadoop too."""

import bz2
import gzip
import importlib
import os
import threading
import tracemalloc
from collections import Counter
from datetime import date
from pathlib import Path
from random import Random

import pytest

from mrlab import link
from mrlab.errors import MrlabError

PARAGRAPHS = ["It is a truth\tit is a truth", "IT IS A\nTRUTH é", "too short", ""]
ODD = ["a\tb\nc\r", "", " é\0\ud83d ", None, b"\xff\n", -2.5, 10**30, (1, ("a", [])), [1], True]
ODD += [{"b": 1, 2: {"a": b""}}, date(1813, 1, 28), float("nan"), "\ufeff", "reporter:x"]


def ngrams(n):
    def mapper(paragraph, _):
        words = paragraph.lower().split()
        for i in range(len(words) - n + 1):
            yield tuple(words[i : i + n]), 1

    return mapper


def total(key, counts):
    yield key, sum(counts)


def words(line, _):
    return [(word, 1) for word in line.split()]


@pytest.mark.docker
def test_the_first_example_on_the_cluster(cluster):
    with link.connect("cluster") as hadoop:
        book, counts = (f"{hadoop.scratch()}/{name}" for name in ("book", "counts"))
        hadoop.export(book, ((p, 1) for p in PARAGRAPHS))
        job = hadoop.mapreduce(book, counts, ngrams(4), total, combiner=total, reducers=2)
        assert dict(hadoop.read(job)) == Counter(k for p in PARAGRAPHS for k, _ in ngrams(4)(p, 1))


def test_the_first_example(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    with link.connect("local") as hadoop:
        hadoop.export("book", ((p, 1) for p in PARAGRAPHS))
        job = hadoop.mapreduce("book", "counts", ngrams(4), total, combiner=total, reducers=2)
        counts = dict(hadoop.read("counts"))
    assert counts == Counter(key for p in PARAGRAPHS for key, _ in ngrams(4)(p, 1))
    assert job.parts == ("counts/part-00000", "counts/part-00001")
    assert job.counters["Map-Reduce Framework"]["Combine input records"] == 7
    assert hadoop.list() == ["book", "counts"]
    assert capsys.readouterr() == ("", "Running counts\n")


def test_pairs_survive_a_job_and_equal_keys_meet(anywhere):
    alike = [[1, 1.0, True], [0.0, -0.0, 0], [{1: 2, 3: 4}, {3: 4.0, 1: 2}], [(1, "a"), (1.0, "a")]]
    keys = [key for key in ODD if key is not True] + [key for group in alike for key in group]
    folder = anywhere.scratch()
    anywhere.export(f"{folder}/a {{1}},b", [(key, key) for key in keys])
    anywhere.export(f"{folder}/text", [])

    def mapper(key, value):
        print("stray", key, sep="\t")
        os.write(1, b"stray\n")
        link.count("Pairs é", "mapped")
        yield key, value

    def reducer(key, values):
        link.count("Pairs é", "reduced", 2 * (iter(values) is values))
        yield key, list(values)

    job = anywhere.mapreduce(
        [f"{folder}/a {{1}},b", f"{folder}/t*"],
        f"{folder}/out",
        mapper,
        reducer,
        combiner=lambda key, values: ((key, value) for value in values),
        reducers=3,
    )
    expected = [[key] for key in ODD if key is not True] + alike
    groups = list(anywhere.read(job))
    assert sorted(sorted(map(repr, g)) for _, g in groups) == sorted(
        sorted(map(repr, group)) for group in expected
    )
    assert all(repr(key) in map(repr, group) for key, group in groups)
    assert job.counters["Pairs é"] == {"mapped": len(keys), "reduced": 2 * len(expected)}


def test_a_secondary_sort_with_a_combiner_and_then_a_sort_by_value(anywhere):
    random, folder = Random(1), anywhere.scratch()
    pairs = [
        (random.choice(["a", "a.b", "ab", "é"]), random.randint(-200, 200) / 8) for _ in range(300)
    ]
    anywhere.export(f"{folder}/in", pairs)

    def best_three(key, values):
        return [(key, value) for value in list(values)[:3][::-1]]

    best = anywhere.mapreduce(
        f"{folder}/in",
        f"{folder}/best",
        reducer=best_three,
        combiner=best_three,
        reducers=2,
        value_order="descending",
    )
    ordered = anywhere.sort_by_value(best, f"{folder}/ordered", reverse=True)
    expected = [
        (key, value)
        for key in dict(pairs)
        for value in sorted(v for k, v in pairs if k == key)[-3:]
    ]
    assert list(anywhere.read(ordered)) == sorted(expected, key=lambda pair: (-pair[1], pair[0]))


def test_a_map_only_job_on_text_with_a_module_and_a_file(anywhere, tmp_path, monkeypatch):
    package = tmp_path / "shouting"
    package.mkdir()
    (package / "__init__.py").write_text("from shouting.voice import shout")
    (package / "voice.py").write_text("shout = str.upper")
    (tmp_path / "stop.txt").write_text("b")
    (tmp_path / "book.txt").write_bytes("\ufeffé\tx\r\n\r\nb\rlast".encode())
    monkeypatch.syspath_prepend(tmp_path)
    folder = anywhere.scratch()
    anywhere.upload(tmp_path / "book.txt", f"{folder}/book.txt")

    def mapper(line, value):
        import shouting

        if line != Path("stop.txt").read_text():
            yield shouting.shout(line), value

    job = anywhere.mapreduce(
        f"{folder}/book.txt",
        f"{folder}/out",
        mapper,
        modules=["shouting"],
        files=[tmp_path / "stop.txt"],
        properties={"mapreduce.job.maps": 1},
    )
    assert list(anywhere.read(job)) == [("É\tX", None), ("", None), ("LAST", None)]
    assert "Reduce input records" not in job.counters["Map-Reduce Framework"]


def test_an_exception_shows_the_users_traceback_and_leaves_nothing(anywhere):
    folder = anywhere.scratch()
    anywhere.export(f"{folder}/in", [("word", 0)] * 30_000)

    def share(number):
        return 1 / number

    with pytest.raises(link.JobError) as caught:
        anywhere.mapreduce(f"{folder}/in", f"{folder}/out", lambda key, n: [(key, share(n))])
    text = str(caught.value)
    assert text.startswith("The mapper of task m_00000")
    assert "in share\n    return 1 / number\n" in text
    assert text.endswith("division by zero\nIt was given the key 'word' and the value 0.")
    assert text.count("  File ") == text.count(f'  File "{__file__}"') == 2
    assert anywhere.list(folder) == [f"{folder}/in"]


def test_without_a_reducer_function_pairs_are_sorted_and_keep_their_own_keys(hadoop):
    hadoop.export("in", [(10, "c"), (1.0, "b"), (-3, "a"), (True, "b"), (2, "d")])
    job = hadoop.mapreduce("in", "out", reducers=1)
    assert [key for key, _ in hadoop.read(job)] == [-3, 1, 1, 2, 10]
    assert sorted(map(repr, hadoop.read(job))) == sorted(map(repr, hadoop.read("in")))


def test_a_value_is_stored_as_it_was_when_it_was_yielded(hadoop):
    def mapper(key, _):
        seen = []
        for letter in key:
            seen.append(letter)
            yield "k", seen

    hadoop.export("in", {"ab": None})
    job = hadoop.mapreduce("in", "out", mapper, lambda key, lists: {key: sorted(lists)})
    assert dict(hadoop.read(job)) == {"k": [["a"], ["a", "b"]]}


def test_prints_are_shown_but_not_without_end(hadoop, capsys):
    hadoop.export("in", ((n, n) for n in range(1000)))
    job = hadoop.mapreduce("in", "out", lambda key, _: print("saw \x1b[2J", key) or [])
    lines = capsys.readouterr().err.splitlines()
    assert "] saw \\x1b[2J " in lines[0]
    assert lines[20:] == ["[...]"]
    assert list(hadoop.read(job)) == []


def test_functions_of_the_users_own_modules_travel_by_themselves(hadoop):
    Path("letters.py").write_text("STEP = 2\ndef some(text):\n    return text[::STEP]\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(Path.cwd())
        letters = importlib.import_module("letters")
    hadoop.export("in", {"abc": 1})
    job = hadoop.mapreduce("in", "out", lambda key, n: [(letters.some(key), n)])
    assert dict(hadoop.read(job)) == {"ac": 1}


def test_a_lazy_import_that_is_not_yet_used_travels(hadoop):
    cell = {"__name__": "__main__"}
    exec("lazy from math import isqrt\ndef root(key, n): yield key, isqrt(n)", cell)
    hadoop.export("in", {"a": 17})
    assert dict(hadoop.read(hadoop.mapreduce("in", "out", cell["root"]))) == {"a": 4}


def leave(key, value):
    raise SystemExit(0)


@pytest.mark.parametrize(
    ("functions", "message"),
    [
        ({"mapper": lambda k, v: [(k, pytest.approx(1))]}, "do not have the module _?pytest"),
        ({"mapper": lambda k, v: (k, v)}, r"It returned \('ab', None\). Write `yield"),
        ({"mapper": lambda k, v: print(k)}, "It returned None"),
        ({"mapper": lambda k, v: [k]}, "'ab' is not a pair"),
        ({"mapper": lambda _, line: line.split()}, "plain text comes as the key"),
        ({"mapper": lambda k, v: next(iter([]))}, "StopIteration"),
        ({"mapper": leave}, "SystemExit"),
        ({"mapper": lambda k, v: os._exit(3)}, "ended with status 3"),
        ({"mapper": lambda k, v: input()}, "EOFError"),
        ({"mapper": lambda k, v: link.count("a,b", "c")}, "cannot name a counter"),
        ({"mapper": lambda k, v: [(Counter(k), v)], "reducers": 1}, "Counter cannot be a key"),
        ({"reducer": lambda k, v: [(k, len(v))]}, "The reducer (?s:.*) come as an iterator"),
        ({"combiner": lambda k, v: [("x", 1)], "reducers": 1}, "combiner must keep its key"),
        ({"mapper": threading.Lock().acquire}, "mapper cannot travel to the workers"),
        ({"mapper": total(1, [])}, "Pass a function, without calling it"),
        ({"reducer": total, "reducers": 0}, "With no reducers"),
        ({"reducer": total, "value_order": True}, "'ascending' or 'descending'"),
        ({"modules": ["numpy"]}, "it has compiled parts"),
        ({"modules": ["no_such_module"]}, "does not have it either"),
    ],
)
def test_a_mistake_is_named(hadoop, functions, message):
    Path("in").write_text("ab\n")
    with pytest.raises(MrlabError, match=message):
        hadoop.mapreduce("in", "out", **functions)
    assert hadoop.list() == ["in"]


def test_another_python_on_the_workers_is_named(hadoop, monkeypatch):
    monkeypatch.setattr("mrlab.link._shipping.PYTHON", "3.99")
    Path("in").write_text("ab\n")
    with pytest.raises(link.JobError, match=r"failed.\nThe workers have Python 3.\d+, .* 3.99"):
        hadoop.mapreduce("in", "out")


def test_an_output_is_replaced_only_when_asked_and_only_by_a_finished_job(hadoop):
    hadoop.export("data", {"a b a": 1})
    with pytest.raises(FileExistsError, match="overwrite=True"):
        hadoop.mapreduce("data", "data", words, total)
    with pytest.raises(link.JobError):
        hadoop.mapreduce("data", "data", words, lambda k, v: 1 / 0, overwrite=True)
    hadoop.mapreduce("data", "data", words, total, overwrite=True)
    assert dict(hadoop.read("data")) == {"a": 2, "b": 1}
    assert hadoop.list() == ["data"]


def test_compressed_text_and_pairs_mix_in_one_job(hadoop):
    hadoop.export("in/pairs", {"a\nb": 1})
    Path("in/one.gz").write_bytes(gzip.compress(b"a c\n"))
    Path("in/two.bz2").write_bytes(bz2.compress(b"a\n" + Path("in/pairs").read_bytes()))
    assert [key for key, _ in hadoop.read("in")] == ["a c", "a\nb", "a", "a\nb"]
    packed = {"mapreduce.output.fileoutputformat.compress": True}
    job = hadoop.mapreduce("in", "out", words, total, properties=packed)
    assert dict(hadoop.read(job)) == {"a": 4, "b": 2, "c": 1}


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_text_in_another_encoding_is_refused_until_it_is_uploaded_as_text(hadoop, encoding):
    lines = ["“Voilà”, she said, and the naïve fiancée left the café.", "It’s déjà vu."]
    Path("book").write_bytes("\r\n".join(lines).encode(encoding))
    with pytest.raises(link.JobError, match=r"book is neither pairs nor text(?s:.*)upload_text"):
        hadoop.mapreduce("book", "out")
    hadoop.upload_text("book", "clean")
    assert [line for line, _ in hadoop.read("clean")] == lines
    assert link.read_text("book") == "\n".join(lines)


@pytest.mark.parametrize("sequence_file", [False, True])
def test_export_and_read_hold_little(hadoop, sequence_file):
    tracemalloc.start()
    try:
        hadoop.export("big", ((n, "x" * 10_000) for n in range(3000)), sequence_file=sequence_file)
        assert sum(len(value) for _, value in hadoop.read("big")) == 30_000_000
        assert tracemalloc.get_traced_memory()[1] < 3_000_000
    finally:
        tracemalloc.stop()
