import gzip
import os
import signal
import time
import unicodedata
from pathlib import Path

import psutil
import pytest

from mrlab.course.course import built_in_course
from submissions import entry
from support import mrlab, start_mrlab

REFERENCE = built_in_course().lab("01").module("reference")
TEXT = "The café's crème brûlée was déjà vu to the naïve señor.\nÀ la carte, the façade.\n" * 5


def counts(output):
    lines = [line for part in output.glob("count/part-*") for line in part.read_text().splitlines()]
    return sorted((word, int(n)) for word, n in (line.split("\t") for line in lines))


def run(tmp_path, *inputs, options=("--solution",)):
    return mrlab("run", "01", *options, "--input", *inputs, "--output", tmp_path / "out")


@pytest.mark.parametrize(("book", "encoding"), [("1342-0.txt", "utf-8"), ("5000-8.txt", "latin-1")])
def test_a_real_book_is_counted_as_the_reference_counts_it(tmp_path, real_data, book, encoding):
    done = run(tmp_path, real_data / book)
    assert done.returncode == 0, done.stderr
    text = (real_data / book).read_text(encoding)
    assert counts(tmp_path / "out") == REFERENCE.count({book: text}, {})
    assert (tmp_path / "out/count/_SUCCESS").exists()
    for heading in ("Map input records", "Most common", "Least common"):
        assert heading in done.stdout


def test_each_file_counts_whole_whatever_its_name_and_encoding(tmp_path):
    files = {
        "a, b [1] {2}.txt": TEXT.encode(),
        "_under: score*.txt": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        "powershell.txt": TEXT.encode("utf-16"),
        "below/latin.txt": TEXT.encode("latin-1"),
        "below/powershell.txt": TEXT.replace("\n", "\r").rstrip().encode(),
        "decomposed.txt": unicodedata.normalize("NFD", TEXT).encode(),
        "packed.txt.gz": gzip.compress(TEXT.encode()),
    }
    (tmp_path / "in/below").mkdir(parents=True)
    for name, data in (files | {"empty.txt": b"", ".DS_Store": b"\0\0\0\1Bud1"}).items():
        (tmp_path / "in" / name).write_bytes(data)
    done = run(tmp_path, tmp_path / "in", tmp_path / "in/powershell.txt")
    assert done.returncode == 0, done.stderr
    assert counts(tmp_path / "out") == REFERENCE.count({"all": TEXT * len(files)}, {})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (None, "There is no input"),
        (b"\x89PNG\r\n\x1a\n" + bytes(99), "not text"),
        (b"", "no record"),
    ],
)
def test_bad_input_is_named_and_leaves_no_output(tmp_path, data, cause):
    if data is not None:
        (tmp_path / "in").write_bytes(data)
    done = run(tmp_path, tmp_path / "in")
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
    assert not (tmp_path / "out").exists()


def test_the_plot_is_drawn_and_no_output_is_overwritten(tmp_path):
    (tmp_path / "in").write_text(TEXT)
    plot = tmp_path / "zipf.svg"
    assert run(tmp_path, tmp_path / "in", options=["--solution", "--plot", plot]).returncode == 0
    assert "Zipf's law" in plot.read_text()
    before = counts(tmp_path / "out")
    (tmp_path / "in").write_text("other words")
    assert "exists already" in run(tmp_path, tmp_path / "in").stderr
    assert counts(tmp_path / "out") == before


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("typo", "NameError"),
        ("misnamed", "Should Mapper.py have that name?"),
        ("floods", "mapper.py"),
        ("leaves-a-child", "mapper.py"),
    ],
)
def test_a_failed_job_names_the_cause_and_leaves_no_output(tmp_path, name, told):
    (tmp_path / "in").write_text(TEXT)
    done = run(tmp_path, tmp_path / "in", options=[entry(f"01-{name}").write(tmp_path / "work")])
    assert done.returncode != 0
    assert told in done.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in", "work"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("command", ["run", "check"])
def test_an_interrupt_leaves_no_process_and_no_file(tmp_path, command, number):
    work = entry("01-sleeps").write(tmp_path / "work")
    (tmp_path / "tmp").mkdir()
    options = ["--input", work / "mapper.py", "--output", tmp_path / "out"] * (command == "run")
    env = os.environ | {"TMPDIR": str(tmp_path / "tmp")}
    with start_mrlab(command, "01", work, *options, env=env) as process:
        family = []
        while not any(map(is_asleep, family)):
            assert process.poll() is None
            time.sleep(0.05)
            family = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(number)
        assert "Traceback" not in process.stdout.read()
    assert process.returncode == 130
    _, alive = psutil.wait_procs(family, timeout=2)
    assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []
    assert sorted(path.name for path in tmp_path.iterdir()) == ["tmp", "work"]
    assert list((tmp_path / "tmp").iterdir()) == []


def is_asleep(process):
    try:
        return Path(process.cwd(), "asleep").exists()
    except psutil.Error, OSError:
        return False
