"""`mrlab streaming` as its user meets it. tests/conformance compares its results with Hadoop's."""

import os
import resource
import shlex
import signal
import subprocess
import sys
import time

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mrlab.cli import streaming
from mrlab.engines.local import lines
from mrlab.errors import MrlabError
from mrlab.streaming.arguments import parse, to_args
from mrlab.streaming.job import Job
from mrlab.streaming.options import GENERIC, STREAMING, supported
from support import ROOT, mrlab

COMMAND = [sys.executable, "-P", "-m", "mrlab", "streaming", "-input", "in", "-output", "out"]
LIB = "org.apache.hadoop.mapred.lib."
COMPARATOR = f"-D mapreduce.job.output.key.comparator.class={LIB}KeyFieldBasedComparator"
SORT = "-D mapreduce.partition.keycomparator.options="


@pytest.fixture
def said(tmp_path, monkeypatch, capsys):
    def said(options, data="1e-05\tb\n0.5\ta\n"):
        (tmp_path / "in").write_text(data)
        monkeypatch.chdir(tmp_path)
        streaming.main("streaming", shlex.split(f"{options} -input in -output out"))
        return capsys.readouterr().err

    return said


@pytest.mark.parametrize(
    ("options", "explanation"),
    [
        ("-files in -files other -mapper cat", "only the first -files"),
        ("-mapper cat -D a=b", "must come first"),
        ("-D mapreduce.partition.keypartitioner.options=-k1,1", "without -partitioner"),
        (f"{SORT}-n", "nothing without -D mapreduce.job.output.key.comparator.class"),
        (f"{COMPARATOR} {SORT}-n -mapper cat", "reads 1e-05 only up to the e"),
        (f"{COMPARATOR} {SORT}-rn -mapper cat", "Write -nr"),
        (f"{COMPARATOR} {SORT}-k2,2 -mapper cat", "stream.num.map.output.key.fields=2"),
        ("-D mapreduce.job.reduces=1 -D mapred.reduce.tasks=2", "ignores mapred.reduce.tasks"),
        ("-cmdenv 'A=x y'", "at its first space"),
        ("-mapper 'echo a | sort'", "No shell reads"),
        ("-D mapreduce.job.maps=1 -mapper cat -combiner 'sort -r'", "keys out of order"),
        ("-mapper \"sh -c 'echo reporter:counter:g,c,1.0 >&2'\"", "Hadoop drops"),
        ("-reducer cat", "Add -mapper cat"),
        ("-partitioner KeyFieldBasedPartitioner", f"Write {LIB}KeyFieldBasedPartitioner"),
    ],
)
def test_a_trap_is_explained_once(said, options, explanation):
    assert said(options).count(explanation) == 1


def test_a_plain_job_gets_no_note(said):
    assert said("-mapper cat -combiner cat -reducer cat").startswith("Counters: ")


@pytest.mark.parametrize(
    ("options", "name"),
    [
        (f"-mapper {LIB}TokenCountMapper", "TokenCountMapper"),
        ("-inputformat SequenceFileAsTextInputFormat", "SequenceFileAsTextInputFormat"),
        ("-outputformat org.apache.hadoop.mapred.SequenceFileOutputFormat", "SequenceFileOutput"),
        ("-io typedbytes", "typedbytes"),
        ("-libjars a.jar", "-libjars"),
        ("-archives a.zip", "-archives"),
        ("-D mapred.output.value.groupfn.class=X", "group.comparator.class"),
        ("-inputreader StreamXmlRecordReader,begin=a,end=b,slowmatch=true", "slowmatch"),
        ("-input hdfs://host/books", "hdfs://host/books"),
    ],
)
def test_what_needs_hadoop_is_refused_by_name(said, tmp_path, options, name):
    with pytest.raises(MrlabError, match=f"{name}.*--on cluster"):
        said(options)
    assert not (tmp_path / "out").exists()


def test_a_scripts_log_and_status_are_shown_as_text(said):
    script = r"printf \"\\033[2Jhello\\nreporter:status:half way\\n\" >&2"
    log = said(f"-D mapreduce.job.maps=1 -mapper \"sh -c '{script}'\"")
    assert "m_000000 mapper: \\x1b[2Jhello\nm_000000 mapper: status: half way" in log


def test_an_endless_line_is_refused(said, monkeypatch):
    monkeypatch.setattr(lines, "LONGEST_RECORD", 4 << 20)
    assert "A record is longer than 4 MB" in said("-mapper 'cat /dev/zero'")


def test_a_long_line_among_many_short_ones(said, tmp_path):
    rows = [f"{n}\tv\n" for n in range(100_000)] + ["x" * 3_000_000 + "\tlong\n"] * 2
    said("-mapper cat -reducer cat -numReduceTasks 2", "".join(rows))
    parts = [path.read_text().splitlines(keepends=True) for path in tmp_path.glob("out/part-*")]
    assert all(part == sorted(part) for part in parts)
    assert sorted(parts[0] + parts[1]) == sorted(rows)


def test_help_lists_the_options():
    done = mrlab("streaming", "-help")
    assert done.returncode == 0
    assert all(form in done.stdout for form, _ in supported(GENERIC | STREAMING))


def test_the_reference_lists_the_options():
    rows = [f"| `{form}` | {meaning} |" for form, meaning in supported(GENERIC | STREAMING)]
    table = "\n".join(["| Option | Meaning |", "|---|---|", *rows, "", ""])
    assert table in (ROOT / "docs/reference/streaming.md").read_text(), f"Put in:\n{table}"


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_job_leaves_nothing(tmp_path, how):
    (tmp_path / "in").write_text("a\nb\n")
    (tmp_path / "tmp").mkdir()
    process = subprocess.Popen(
        [*COMMAND, "-mapper", "sleep 600", "-reducer", "NONE"],
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(tmp_path / "tmp")},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    family = []
    while not any(child.name() == "sleep" for child in family):
        assert process.poll() is None
        time.sleep(0.05)
        family = psutil.Process(process.pid).children(recursive=True)
    process.send_signal(how)
    assert process.communicate(timeout=60)[1] == b""
    assert process.returncode == 130
    assert psutil.wait_procs(family, timeout=30)[1] == []
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["in", "tmp"]


def test_a_full_disk_is_named_and_leaves_no_output(tmp_path):
    (tmp_path / "in").write_text("a line\n" * 100_000)
    done = subprocess.run(
        [*COMMAND, "-mapper", "cat"],
        cwd=tmp_path,
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000)),
    )
    assert done.returncode == 2
    assert b"ran out of disk" in done.stderr
    assert not (tmp_path / "out").exists()


words = st.text("ab -=,'é\t", min_size=1, max_size=8)
pairs = st.lists(st.tuples(st.text("ab.", min_size=1), words), max_size=2).map(tuple)


@given(
    st.builds(
        Job,
        inputs=st.lists(words | st.just("-mapper"), min_size=1, max_size=2).map(tuple),
        output=words,
        mapper=st.none() | words,
        reducers=st.none() | st.integers(0, 9),
        files=st.lists(words.map("/x/{}".format), max_size=2).map(tuple),
        env=pairs,
        properties=pairs,
        lazy_output=st.booleans(),
    )
)
def test_a_job_survives_being_printed_and_parsed(job):
    assert parse(to_args(job)) == job
