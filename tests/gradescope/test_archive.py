"""The zip, and where its seed comes from."""

import io
import json
import shutil
import zipfile

import pytest

from autograders import autograder, own_course
from classes import WORDCOUNT, solution
from mrlab.course.course import load_course
from support import mrlab


def seed_in(archive):
    with zipfile.ZipFile(archive) as opened:
        return json.loads(opened.read("assignment.json"))["seed"]


def unpacked(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for name in archive.namelist():
            data = archive.read(name)
            yield from unpacked(data) if name.endswith(".whl") else [(name, data)]


@pytest.fixture
def course(tmp_path):
    return own_course(tmp_path / "course")


def test_it_holds_the_lab_as_the_course_shapes_it_and_no_solution(course, tmp_path):
    done = mrlab("gradescope", "own", "--out", tmp_path / "a.zip", cwd=course / "mine")
    assert "Autograder Points to 7." in done.stdout and "question of 5 points" in done.stdout

    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        archive.extractall(tmp_path / "source")
    [lab] = load_course(tmp_path / "source/course/course.toml").labs
    assert (lab.name, lab.points, lab.written_points) == ("05-own", {"count": 7}, 5)
    files = dict(unpacked((tmp_path / "a.zip").read_bytes()))
    assert "mrlab/classroom/gradescope/autograder.py" in files
    assert not [name for name in files if "solution/" in name]
    assert solution()["reducer.py"] not in files.values()


def test_the_seed_outlasts_a_rebuild_and_the_loss_of_either_copy(course):
    seed = seed_in(autograder(course, "05"))
    assert seed == int((course / "results-05-own/private/seed").read_text())
    assert seed_in(autograder(course / "mine", "05", out="elsewhere.zip")) == seed
    shutil.rmtree(course / "results-05-own")
    assert seed_in(autograder(course, "05")) == seed
    assert seed_in(autograder(course, "02")) != seed


def test_a_zip_keeps_its_seed_against_another_folder(course):
    content = autograder(course, "05").read_bytes()
    autograder(course, "05", "--results", "other", out="other.zip")
    done = mrlab("gradescope", "05", "--out", "autograder.zip", "--results", "other", cwd=course)
    assert done.returncode == 2 and "another seed" in done.stderr
    assert (course / "autograder.zip").read_bytes() == content


def test_a_lab_that_no_course_lists(tmp_path):
    shutil.copytree(WORDCOUNT, tmp_path / "draft")
    assert "course/labs/draft/lab.py" in dict(unpacked(autograder(tmp_path, "draft").read_bytes()))


def test_no_other_file_is_overwritten(tmp_path):
    (tmp_path / "class.zip").write_text("the class's work")
    done = mrlab("gradescope", "01", "--out", "class.zip", cwd=tmp_path)
    assert done.returncode == 2 and "no autograder" in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["the class's work"]
