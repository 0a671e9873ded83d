"""`new-course`, `new-lab`, and what `course.toml` and `lab.toml` may say."""

import shutil

import pytest

from courses import COURSE, SCAFFOLD, edit, make_course, succeeds
from mrlab.checks.session import check_lab
from mrlab.checks.subject import of_step
from mrlab.checks.verify import problems_of
from mrlab.course.course import built_in_course, load_course
from mrlab.course.lab import load_lab
from mrlab.errors import MrlabError
from support import mrlab


@pytest.fixture
def course(tmp_path):
    return make_course(tmp_path / "course")


def test_a_new_course_is_the_built_in_one_until_it_is_edited(tmp_path):
    succeeds("new-course", tmp_path / "Big Data ’27")
    file = tmp_path / "Big Data ’27/course.toml"
    course = load_course(file)
    assert [lab.points for lab in course.labs] == [lab.points for lab in built_in_course().labs]
    assert course.name == "big-data-27"
    file.write_text("mine")
    assert mrlab("new-course", file.parent).returncode == 2
    assert file.read_text() == "mine"


def test_a_new_lab_verifies_and_runs_outside_any_course(tmp_path):
    succeeds("new-lab", "mine", cwd=tmp_path)
    assert "✓ mine" in succeeds("verify", "mine", cwd=tmp_path)
    succeeds("run", "mine", "--solution", "--input", "mine/data", "--output", "out", cwd=tmp_path)
    rows = "".join(path.read_text() for path in tmp_path.glob("out/highest/part-*"))
    assert sorted(rows.splitlines()) == ["harbour\t7", "north\t-3", "south\t12"]
    assert "exists already" in mrlab("new-lab", "mine", cwd=tmp_path).stderr
    assert "letters, digits" in mrlab("new-lab", "a b", cwd=tmp_path).stderr


@pytest.mark.parametrize("slip", ["max(reading for", "max(max(0, int(reading)) for"])
def test_the_scaffold_catches_the_mistakes_that_it_names(tmp_path, slip):
    shutil.copytree(SCAFFOLD / "solution", tmp_path / "work")
    edit(tmp_path / "work/reducer.py", "max(int(reading) for", slip)
    assert check_lab(load_lab(SCAFFOLD), tmp_path / "work", explains=False).score == 0


def test_a_step_that_is_never_tried_on_several_splits_is_not_sound(tmp_path):
    folder = shutil.copytree(SCAFFOLD, tmp_path / "mine")
    edit(folder / "test_lab.py", "is_right_under_any_schedule", "is_right")
    [problem] = problems_of(load_lab(folder), 1)
    assert problem.startswith("the step highest passes with a mapper that drops all but the first")


def test_samples_are_read_as_editors_leave_them(tmp_path):
    data = shutil.copytree(SCAFFOLD, tmp_path / "mine") / "data"
    (data / "readings.txt").write_bytes("köln 3\r\n".encode("utf-8-sig"))
    (data / "readings.txt~").write_text("old 1\n")
    lab = load_lab(data.parent)
    assert of_step(lab, "highest").sample().texts == {"readings.txt": "köln 3\n"}
    (data / "readings.txt").write_bytes("köln 3\n".encode("cp1252"))
    assert list(problems_of(lab, 1)) == ["data/readings.txt must be text, saved as UTF-8"]


def test_a_list_of_labs_on_one_line_is_left_as_it_is(tmp_path):
    text = 'title = "T"\nversion = "1"\nlabs = [{ lab = "01" }]\n'
    (tmp_path / "course.toml").write_text(text)
    assert "add it to `labs`" in succeeds("new-lab", "mine", cwd=tmp_path)
    assert (tmp_path / "course.toml").read_text() == text


@pytest.mark.parametrize(
    ("file", "old", "new", "told"),
    [
        ("course.toml", 'version = "1"', "version = 1", "version: Expected `str`"),
        ("course.toml", "data =", 'name = "../up"\ndata =', "name: "),
        ("course.toml", "count.points", "count.pints", "labs[0].steps.count: contains unknown key"),
        ("course.toml", "count.points", "cont.points", "labs[0].steps.cont: must be one of"),
        ("course.toml", '"off"', '"no"', "labs[0].steps.combine.status: "),
        ("course.toml", "ask.md", "asks.md", "labs[0].questions: there is no file"),
        ("course.toml", "written_points = 3", "", "labs[0].questions: needs `written_points`"),
        ("05-weather/lab.toml", "points = 10", "points = -1", "steps[0].points: "),
        ("05-weather/lab.toml", "minutes = 20", "", "steps[0]: missing required key `minutes`"),
        ("05-weather/lab.toml", "written_points = 0", 'resources = ["../ask.md"]', "resources: "),
    ],
)
def test_a_mistake_names_the_file_and_key(tmp_path, file, old, new, told):
    shutil.copytree(SCAFFOLD, tmp_path / "05-weather")
    (tmp_path / "course.toml").write_text(f'{COURSE}[[labs]]\nlab = "05-weather"\n')
    (tmp_path / "ask.md").touch()
    edit(tmp_path / file, old, new)
    with pytest.raises(MrlabError) as error:
        load_course(tmp_path / "course.toml")
    assert f"{tmp_path / file}: {told}" in str(error.value)


def test_a_workspace_elsewhere_keeps_its_course_and_asks_for_answers(course, tmp_path):
    succeeds("init", tmp_path / "try", cwd=course)
    lab = tmp_path / "try/01-wordcount"
    assert (lab / "answers.md").read_text() == "# Why sort?\n"
    assert not (lab / "combiner.py").exists()
    assert not (tmp_path / "try/05-weather/answers.md").exists()
    said = mrlab("pack", "01", cwd=lab).stdout
    assert "(Big data 1)" in said
    assert "Score: 0/5" in said
    assert "answers.md is worth 3 more points, given by hand. You have written nothing" in said
    assert "holds the labs themselves" in mrlab("init", ".", cwd=course).stderr


@pytest.mark.full
def test_the_site_has_the_instructors_own_lab_and_no_solution(course):
    succeeds("site", "--out", "public", cwd=course)
    page = (course / "public/labs/05-weather/index.html").read_text("utf-8")
    assert "The highest reading" in page
    assert "Big data" in page
    assert not (course / "public/labs/02-xml").exists()
    for path in (course / "public").rglob("*.*"):
        assert path.is_dir() or b"max(int(reading) for" not in path.read_bytes()
