"""Later downloads, changes to the lab, and what the instructor sets by hand."""

import json
import zipfile

import pytest

from classes import grades, inside, write
from mrlab.classroom.downloads import HandIn, Student
from mrlab.classroom.records import Store, merge
from mrlab.classroom.work import Work
from mrlab.errors import MrlabError
from support import mrlab

RIGHT = {"mapper.py": "import sys\nsys.stdout.write(sys.stdin.read().upper())\n"}
WRONG = {"mapper.py": "import sys\nsys.stdout.write(sys.stdin.read())\n"}
COURSE = 'title = "A course"\nversion = "{}"\n[[labs]]\nlab = "shout"\n{}\n'
# One check of one script keeps these tests quick.
LAB = {
    "lab.toml": 'title = "Shout"\n[[steps]]\nname = "shout"\ntitle = "Shout"\npoints = 10\n'
    'minutes = 1\nmapper = "mapper.py"\ncolumns = ["text"]\nhints = ["upper"]\n',
    "lab.py": "from mrlab.checks.case import Case\n"
    "def generate(step, random, round):\n"
    "    return Case({'in.txt': [f'w{random.randrange(10**9)}\\n']})\n",
    "reference.py": "def shout(texts, parameters):\n"
    "    return [[line.upper()] for text in texts.values() for line in text.splitlines()]\n",
    "test_shout.py": "from mrlab.checks import check\n@check('shout')\ndef test_it(step):\n"
    "    'it shouts'\n    step.passes(step.trials.round(0))\n",
    "starter/mapper.py": "",
    "starter/answers.md": "Why?\n",
}


@pytest.fixture
def home(tmp_path):
    return write(tmp_path, inside("shout/", LAB) | {"course.toml": COURSE.format(1, "")})


@pytest.fixture
def grade(home):
    def grade(download, *more, status=0):
        run = mrlab("grade", "shout", download, "--out", "out", "--no-isolation", *more, cwd=home)
        assert run.returncode == status, run.stdout + run.stderr
        return run.stdout + run.stderr

    return grade


def scores(home):
    return {id: (row["score"], row["status"]) for id, row in grades(home / "out").items()}


def override(home, row):
    with (home / "out" / "overrides.csv").open("a") as file:
        print(row, file=file)


def test_results_are_not_regraded_outside_their_course(home, grade, tmp_path_factory):
    write(home / "class/student-a", RIGHT)
    (home / "course.toml").write_text(COURSE.format(1, "steps.shout.points = 3"))
    assert "3 points, in A course 1" in grade("class")
    arguments = ("grade", home / "shout", home / "class", "--out", home / "out", "--no-isolation")
    run = mrlab(*arguments, cwd=tmp_path_factory.mktemp("elsewhere"))
    assert run.returncode == 2 and "in your course's folder" in run.stderr
    assert scores(home) == {"student-a": ("3", "graded")}


def test_a_score_by_hand_that_makes_no_grade_is_pointed_out(home, grade):
    write(home / "class", {"student-a.zip": "cut off"})
    (home / "course.toml").write_text(COURSE.format(1, "written_points = 2"))
    grade("class")
    override(home, "student-a,written,2,Read on paper")
    assert "give no grade until" in grade("class")
    override(home, "student-a,shout,4,Shown in class")
    assert "give no grade until" not in grade("class")
    assert scores(home) == {"student-a": ("6", "overridden")}


def test_a_term_loses_nothing(home, grade):
    write(
        home / "first.zip",
        inside("a_1_10_", RIGHT) | inside("b_2_20_", WRONG) | inside("c_3_30_", WRONG),
    )
    grade("first.zip")
    seed = (home / "out/private/seed").read_bytes()

    override(home, "3,,6,Shown working in class")
    write(home / "late.zip", inside("b_LATE_2_21_", RIGHT) | inside("d_LATE_4_40_", RIGHT))
    said = grade("late.zip")
    assert (
        "Checked 2 in" in said and "Scores that moved\n  b (2): 0 -> 10\n  c (3): 0 -> 6\n" in said
    )

    (home / "course.toml").write_text(COURSE.format(2, "steps.shout.points = 15"))
    assert "Checked 4 in" in grade("first.zip")
    assert scores(home) == {
        "1": ("15", "graded"),
        "2": ("15", "graded"),
        "3": ("6", "overridden"),
        "4": ("15", "graded"),
    }
    assert "newer was kept" in grades(home / "out")["2"]["notes"]
    assert len(list((home / "out/work/2").iterdir())) == 2
    assert (home / "out/private/seed").read_bytes() == seed
    report = (home / "out/reports/3.html").read_text()
    assert "Shown working in class" in report and "A course 2" in report


def test_a_new_seed_or_lab_regrades_and_only_regrades_one(home, grade):
    write(home / "class", inside("one/", RIGHT) | inside("two/", WRONG))
    grade("class")
    report = (home / "out/reports/two.html").read_text()
    assert "Checked 1 in" in grade("class", "--only", "two")
    assert (home / "out/reports/two.html").read_text() == report

    (home / "out/private/seed").unlink()
    assert "1 out of date" in grade("class", "--only", "two")
    assert (home / "out/reports/two.html").read_text() != report

    write(home / "shout", {"reference.py": LAB["reference.py"].replace(".upper()", "")})
    assert "moved\n  one: 10 -> 0\n  two: 0 -> 10\n" in grade("class")
    assert "--only three names no submission" in grade("class", "--only", "three", status=2)


def test_written_answers_and_versions(home, grade):
    (home / "course.toml").write_text(COURSE.format(2, "written_points = 5"))
    packed = {"mrlab.json": json.dumps({"lab": "shout", "course_version": "1"})}
    answers = {"answers.md": "Why? <b>Café</b>".encode("utf-16")}
    write(
        home / "moodle.zip",
        inside("Student A_1_assignsubmission_file/", RIGHT | packed | answers)
        | inside("Student B_2_assignsubmission_file/", RIGHT | {"answers.md": "Why?\r\n"}),
    )
    worksheet = "Identifier,Grade,Maximum Grade\nParticipant 1,{},30\nParticipant 2,{},30\n"
    (home / "sheet.csv").write_text(worksheet.format("", ""))
    said = grade("moodle.zip", "--gradebook", "sheet.csv")
    assert "Packed against another version than 2\n  Student A (1): 1\n" in said
    assert scores(home) == {"1": ("10", "unmarked"), "2": ("10", "graded")}
    assert (home / "out/gradebook.csv").read_text() == worksheet.format("", "20.00")
    page = (home / "out/answers.html").read_text()
    assert "Why? &lt;b&gt;Café" in page and "Student B" not in page
    assert "Packed against version 1" in (home / "out/class.html").read_text()

    override(home, "Student A,written,4,Clear")
    grade("moodle.zip")
    assert scores(home)["1"] == ("14", "graded")
    assert (home / "out/gradebook.csv").read_text() == worksheet.format("28.00", "20.00")
    with zipfile.ZipFile(home / "out/feedback.zip") as feedback:
        report = feedback.read("Student A_1_assignsubmission_file_shout.html").decode()
    assert "Written answers: 4/5. Clear" in report and ">14/15<" in report


def test_the_instructors_own_edits_are_kept(home, grade):
    write(
        home / "class", inside("one/v1/", WRONG) | inside("one/v2/", RIGHT) | inside("two/", RIGHT)
    )
    grade("class")
    assert scores(home)["one"] == ("", "ambiguous")
    write(home / "out", inside("corrected/one/", RIGHT) | {"grades.csv": "my edits"})
    assert "kept as grades-edited.csv" in grade("class")
    assert scores(home)["one"] == ("10", "graded")
    assert (home / "out/grades-edited.csv").read_text() == "my edits"


@pytest.mark.parametrize("fault", ["raise OSError('disk')", "import os; os._exit(9)"])
def test_a_fault_of_ours_is_an_error_to_retry(home, grade, fault):
    broken = home / "broken"
    check = f"    if __import__('os').path.exists({str(broken)!r}): {fault}\n"
    write(home, {"shout/test_shout.py": LAB["test_shout.py"] + check, "broken": ""})
    write(home / "class", inside("one/", RIGHT))
    assert "run the same command again" in grade("class", status=1)
    assert scores(home) == {"one": ("", "error")}
    assert zipfile.ZipFile(home / "out/feedback.zip").namelist() == []
    broken.unlink()
    grade("class")
    assert scores(home) == {"one": ("10", "graded")}


def test_without_docker_it_refuses(home):
    write(home / "class", inside("one/", {"mapper.py": f"open({str(home / 'ran')!r}, 'w')"}))
    no_docker = {"DOCKER_HOST": f"unix://{home}/absent"}
    run = mrlab("grade", "shout", "class", "--out", "out", cwd=home, env=no_docker)
    assert run.returncode == 2 and "Docker is not" in run.stderr
    assert "--no-isolation" in run.stderr
    assert not (home / "ran").exists() and not (home / "out").exists()


def test_a_folder_of_results_serves_one_lab_and_one_run(tmp_path):
    with (
        Store(tmp_path).open("a"),
        pytest.raises(MrlabError, match="Another"),
        Store(tmp_path).open("a"),
    ):
        pass
    with pytest.raises(MrlabError, match="results of a"), Store(tmp_path).open("b"):
        pass
    foreign = write(tmp_path / "mine", {"grades.csv": "mine"})
    with pytest.raises(MrlabError, match="would overwrite"), Store(foreign).open("a"):
        pass


def handed_in(text, modified):
    files = {"mapper.py": text} if text else {}
    work = Work(files=files, problem=None if text else "unreadable", modified=modified)
    return HandIn(student=Student(id="one"), work=work)


@pytest.mark.parametrize(
    ("downloads", "graded"),
    [
        ([(b"a", 1), (b"b", 2)], b"b"),
        ([(b"a", 1), (b"b", 2), (b"a", 1)], b"b"),  # the first download, graded again
        ([(b"a", 1), (b"b", 2), (b"a", 3)], b"a"),  # the student went back
        ([(b"a", 1), (None, 2)], b"a"),
        ([(None, 1), (b"a", 2)], b"a"),
    ],
)
def test_only_newer_work_replaces_work(downloads, graded):
    record = None
    for download in downloads:
        record = merge(record, handed_in(*download))
    assert record.work.files == {"mapper.py": graded}


def test_answers_under_another_name_wait_for_the_instructor(home, grade):
    (home / "course.toml").write_text(COURSE.format(1, "written_points = 4"))
    write(home / "class/student-a", RIGHT | {"answers.md": "Why?\n", "My essay.pdf": "%PDF"})
    write(home / "class/student-b", RIGHT | {"README.md": "The lab", "data/sample.txt": "a"})
    assert "may be in My essay.pdf" in grade("class")
    assert scores(home) == {"student-a": ("10", "unmarked"), "student-b": ("10", "graded")}


def test_a_correction_does_not_hide_newer_work_unseen(home, grade):
    write(home / "class/student-a", WRONG)
    write(home / "out/corrected/student-a", RIGHT)
    assert "Newer work" not in grade("class")
    write(home / "class/student-a", RIGHT | {"helper.py": ""})
    assert "Newer work came after your correction" in grade("class")


def test_a_score_by_hand_is_listed_when_its_maximum_changes(home, grade):
    write(home / "class/student-a", RIGHT)
    grade("class")
    override(home, "student-a,total,8,Late")
    assert "out of" not in grade("class")
    (home / "course.toml").write_text(COURSE.format(2, "steps.shout.points = 20"))
    assert "had 10 points before" in grade("class")
    assert "by hand out of 10, which is now 20" in grade("class")
    (home / "out/overrides.csv").write_text("student,step,score,reason\nstudent-a,total,16,Late\n")
    assert "out of" not in grade("class")
