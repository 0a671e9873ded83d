"""A Canvas class, graded once in containers, and all that comes of it."""

import csv
import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from classes import LOSES_LAST_KEY, containers, grades, inside, solution, write, zipped
from support import mrlab

pytestmark = pytest.mark.docker

MARKUP = "<img src=x onerror=document.title=1>"
EXPORT = f"""\
Student,ID,Section,Lab 1 (901),Lab 2 (902)
    Points Possible,,,50.00,10.00
"A, Student",101,S,{{}},7.00
"B, Student",102,S,{{}},
"C, Student",103,S,{{}},
"D, Student",104,S,,
"E, Student",105,S,EX,
"F, Student",106,S,,
"G, Student",107,S,,
={MARKUP},108,S,{{}},
"""
LOUD = f"import sys\nsys.exit('\\x1b[2J{MARKUP}')\n"
SPINS = "while True:\n    pass\n"
DOWNLOAD = (
    {"astudent_101_1_01-wordcount.zip": zipped(inside("lab/", solution()))}
    | inside("bstudent_LATE_102_2_", solution(reducer=LOSES_LAST_KEY))
    | inside("cstudent_103_3_", solution(combiner=SPINS))
    | {"dstudent_104_4_lab.zip": zipped(solution() | {f"\x1b[2J{MARKUP}/mapper.py": b"# old"})}
    | inside("estudent_105_5_", solution())
    | {"fstudent_106_6_lab.zip": b"PK cut off"}
    | inside("loud_108_8_", solution(mapper=LOUD, reducer=LOUD, combiner=LOUD))
    | inside("dropped_109_9_", solution())
    | {"notes.txt": b""}
)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("instructor")


@pytest.fixture(scope="module")
def run(home):
    write(home / "submissions.zip", DOWNLOAD)
    (home / "export.csv").write_text(EXPORT.format("", "", "", ""))
    gradebook = ["--gradebook", "export.csv", "--column", "Lab 1"]
    run = mrlab("grade", "01", "submissions.zip", "--out", "out", *gradebook, cwd=home)
    assert run.returncode == 0, run.stderr + run.stdout
    return run


@pytest.fixture(scope="module")
def out(home, run):
    return home / "out"


def test_everyone_has_a_status_and_the_points_of_each_step(out):
    columns = ("status", "late", "score", "count", "combine")
    assert {id: tuple(map(row.get, columns)) for id, row in grades(out).items()} == {
        "101": ("graded", "no", "20", "12", "8"),
        "102": ("graded", "yes", "6", "4", "2"),
        "103": ("graded", "no", "14", "12", "2"),
        "104": ("ambiguous", "no", "", "", ""),
        "105": ("excused", "no", "20", "12", "8"),
        "106": ("unreadable", "no", "", "", ""),
        "107": ("missing", "", "", "", ""),
        "108": ("graded", "no", "0", "0", "0"),
        "109": ("graded", "no", "20", "12", "8"),
    }
    assert containers(out) == []


def test_the_gradebook_has_one_column_filled(out, run):
    assert (out / "gradebook.csv").read_text() == EXPORT.format("50.00", "15.00", "35.00", "0.00")
    assert "Not matched to a row of the gradebook\n  dropped (109)" in run.stdout
    assert "Files that belong to no student\n  notes.txt" in run.stdout


def test_students_text_stays_text(out, run):
    assert "\x1b" not in run.stdout + run.stderr and "\\x1b[2J" in run.stdout
    cells = [
        cell for row in csv.reader(io.StringIO((out / "grades.csv").read_text())) for cell in row
    ]
    assert f"'={MARKUP}" in cells and not any(cell.startswith("=") for cell in cells)


def test_feedback_has_the_name_and_the_kind_of_a_students_own_upload(out):
    with zipfile.ZipFile(out / "feedback.zip") as feedback:
        files = {name: feedback.read(name) for name in feedback.namelist()}
    assert files.keys() <= DOWNLOAD.keys() and len(files) == 8
    with zipfile.ZipFile(io.BytesIO(files["astudent_101_1_01-wordcount.zip"])) as inner:
        assert inner.read("feedback.html") == (out / "reports" / "101.html").read_bytes()
    [text] = (files[name].decode() for name in files if "_102_" in name)
    assert "last-key-lost" in text and "# Score: 6/20" in text
    assert all(line.startswith("#") for line in text.splitlines())


def test_the_seed_is_in_one_private_file(out, run):
    seed = (out / "private" / "seed").read_bytes().strip()
    holders = [path for path in out.rglob("*") if path.is_file() and seed in path.read_bytes()]
    assert holders == [out / "private" / "seed"] and seed.decode() not in run.stdout + run.stderr
    assert (out / "private").stat().st_mode & 0o077 == 0


@pytest.mark.browser
def test_the_class_page(out, page):
    page.goto((out / "class.html").as_uri())
    bars = page.locator("#distribution li").all_inner_texts()
    assert [bar.split() for bar in bars if len(bar.split()) == 2] == [
        *(["1", "0"], ["1", "30"], ["1", "70"], ["2", "100"])
    ]
    assert "83%" in page.locator("#checks tr", has_text="the mapper writes each").inner_text()
    assert "last-key-lost" in page.inner_text("#diagnoses")
    assert all(word in page.inner_text("#look") for word in ("ambiguous", "unreadable", MARKUP))
    assert "A, Student" in page.locator("#similar tr", has_text="model solution").inner_text()
    assert page.locator("img").count() == 0
    page.set_viewport_size({"width": 375, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 375

    page.click("#everyone a:has-text('(108)')")
    assert MARKUP in page.inner_text(".check.failed") and page.locator("img").count() == 0


@pytest.mark.browser
def test_a_reports_command_replays_the_failure(out, page):
    page.goto((out / "reports" / "102.html").as_uri())
    assert page.inner_text("#score") == "6/20" and "late" in page.inner_text("#student")
    shown = page.locator(".check.failed").first.locator("pre").all_inner_texts()
    given, expected, _, command = shown
    assert given and expected
    [folder] = (out / "work" / "102").iterdir()
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"

    def output(folder):
        return subprocess.check_output(
            command, shell=True, cwd=folder, env={"PATH": path}, text=True
        )

    [right] = (out / "work" / "101").iterdir()
    assert (output(folder), output(right)) == ("", expected.replace("⇥", "\t") + "\n")


def test_a_second_run_checks_nothing_and_changes_nothing(home, out):
    before = {name: (out / name).read_bytes() for name in ("grades.csv", "gradebook.csv")}
    again = mrlab("grade", "01", "submissions.zip", "--out", "out", cwd=home)
    assert "Checked 0 in this run" in again.stdout and "moved" not in again.stdout
    assert before == {name: (out / name).read_bytes() for name in before}
