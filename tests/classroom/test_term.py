"""A whole term, in which no student's work and no score given by hand is lost."""

import csv
import shutil

import pytest

from classes import grades, write
from courses import Student, borrowing_environment, edit, hand_out, succeeds

EXPORT = """\
Student,ID,Section,Weather (77),Exam (78)
Points Possible,,,48,100
student-a,1,A,,91
student-b,2,A,,82
student-c,3,A,,73
"""
BY_HAND = "student,step,score,reason\n1,written,4,Clear\n2,written,2.5,Half of it\n"


def upload(student, download, name):
    """Packs the lab, and names the zip as Canvas does."""
    download.mkdir(exist_ok=True)
    return student.types(f"mrlab pack 05 --out {download}/{name}_05-weather.zip").stdout


def write_up(student, course):
    lab = student.workspace / "05-weather"
    shutil.copytree(course / "05-weather/solution", lab, dirs_exist_ok=True)
    (lab / "answers.md").write_text(f"The answer of {student.home.name}.\n")
    return lab


@pytest.mark.parametrize(
    "isolation",
    [["--no-isolation"], pytest.param([], marks=[pytest.mark.full, pytest.mark.docker])],
    ids=["plain", "isolated"],
)
def test_a_whole_term(tmp_path, isolation):
    course, results = tmp_path / "big-data", tmp_path / "results"
    settings, weather = course / "course.toml", course / "05-weather"

    def grade(download, *options):
        return succeeds("grade", "05", download, "--out", results, *isolation, *options, cwd=course)

    def scores():
        return {student: (row["score"], row["status"]) for student, row in grades(results).items()}

    # The course has a lab of its own, whose input lacks a station that always freezes.
    succeeds("new-course", course)
    succeeds("new-lab", "05-weather", cwd=course)
    settings.write_text(settings.read_text() + "written_points = 4\nsteps.highest.points = 20\n")
    generator = (weather / "lab.py").read_text()
    edit(weather / "lab.py", "randint(-60, -1)", "randint(1, 60)")
    edit(weather / "lab.py", "randint(-30, 40)", "randint(1, 40)")
    edit(weather / "data/readings.txt", "north -3", "north 3")
    first = hand_out(course)

    data_home = borrowing_environment(tmp_path / "data", "big-data")
    a, b, c = (Student(tmp_path / f"student-{letter}", data_home) for letter in "abc")
    for student in (a, b, c):
        assert student.install(first).returncode == 0
    write_up(a, course)
    edit(write_up(b, course) / "reducer.py", "max(int(reading) ", "max(max(0, int(reading)) ")
    assert "which scores 20/20" in upload(a, tmp_path / "download", "studenta_1_11")
    assert "which scores 20/20" in upload(b, tmp_path / "download", "studentb_2_12")

    write(tmp_path, {"export.csv": EXPORT})
    grade(tmp_path / "download", "--gradebook", tmp_path / "export.csv", "--column", "Weather")
    assert [status for _, status in scores().values()] == ["unmarked", "unmarked", "missing"]
    assert "The answer of student-b." in (results / "answers.html").read_text()
    (results / "overrides.csv").write_text(BY_HAND)
    grade(tmp_path / "download")
    assert (scores()["1"], scores()["2"]) == (("24", "graded"), ("22.5", "graded"))

    # The fix, and a second handout.
    (weather / "lab.py").write_text(generator)
    edit(weather / "README.md", "a whole number,", "a whole number, perhaps below 0,")
    edit(weather / "starter/reducer.py", "highest reading.", "highest reading. It may be negative.")
    edit(settings, 'version = "1"', 'version = "2"')
    edit(settings, '"on", points = 12', '"on", points = 15')
    second = hand_out(course)

    before = b.files()
    said = b.install(second).stdout
    for told in (
        "version 1 is now version 2",
        "05-weather: the checks or hints have changed",
        "01-wordcount: count was 12 points, and is now 15 points",
        "renewed 05-weather/README.md",
        "kept your 05-weather/reducer.py",
    ):
        assert told in said
    changed = [path for path, content in before.items() if path.read_bytes() != content]
    assert [path.name for path in changed if ".mrlab" not in path.parts] == ["README.md"]
    assert "Score: 0/20" in b.types("mrlab check 05").stdout
    assert "has a newer handout" in b.install(first).stdout

    assert "renewed 05-weather/reducer.py" in c.install(second).stdout
    write_up(c, course)
    assert "(Hadoop Streaming in Python 2)" in upload(c, tmp_path / "late", "studentc_LATE_3_13")

    # The late download holds one student, and all three are graded on the mended lab.
    (results / "overrides.csv").write_text(BY_HAND + "3,written,3,Brief\n")
    assert "Packed against another version than 2" in grade(tmp_path / "late")
    assert scores() == {"1": ("24", "graded"), "2": ("2.5", "graded"), "3": ("23", "graded")}
    assert [row["packed_against"] for row in grades(results).values()] == ["1", "1", "2"]
    with (results / "gradebook.csv").open(newline="", encoding="utf-8-sig") as file:
        rows = list(csv.reader(file))[2:]
    assert [(float(row[3]), row[4]) for row in rows] == [(48, "91"), (5, "82"), (46, "73")]
