"""What a handout holds, what it never holds, and how it renews a workspace."""

import re
import shutil
import subprocess
import zipfile

import pytest

from classes import grades, write
from courses import (
    SCAFFOLD,
    Student,
    borrowing_environment,
    edit,
    everything_in,
    hand_out,
    make_course,
    succeeds,
)
from mrlab.course.lab import load_lab
from mrlab.course.public import public_files
from mrlab.course.workspace import RECORD, deliver
from mrlab.engines.local.sandbox.image import BASE
from mrlab.errors import MrlabError
from support import LABS, ROOT, mrlab

SECRET = "kept-at-home"
LITTER = """
starter/mapper.py~ starter/mapper.py.bak starter/mapper.py.old starter/.mapper.py.swp
starter/#mapper.py# starter/mapper-copy.py starter/__pycache__/mapper.cpython-315.pyc
README.md.orig data/readings.txt~ figures/.git/config mapper.py solution.py notes.md corpus.toml
solution/answers.md solution-old/reducer.py results/private/seed results/grades.csv
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = make_course(tmp_path_factory.mktemp("instructor") / "course")
    write(folder / "05-weather", dict.fromkeys(LITTER.split(), SECRET))
    return write(folder, {"results/private/seed": SECRET, "exam.md": SECRET})


@pytest.fixture(scope="module")
def handout(course):
    return hand_out(course)


@pytest.fixture(scope="module")
def data_home(tmp_path_factory):
    return borrowing_environment(tmp_path_factory.mktemp("data"), "big-data")


@pytest.fixture
def own_lab(tmp_path):
    return shutil.copytree(SCAFFOLD, tmp_path / "mine")


def test_no_archive_in_a_handout_holds_a_solution_or_anything_private(course, handout):
    files = dict(everything_in(handout))
    assert any(name.endswith(".whl/mrlab/bundled/labs/03-tfidf/inputs.py") for name in files)
    assert {"course/labs/05-weather/starter/mapper.py", "data/stations.txt"} <= files.keys()
    assert not [n for n in files if re.search(r"solution|corpus|seed|pycache|/docs/|\.git", n)]

    labs = [*LABS.iterdir(), course / "05-weather"]
    given = {path.read_bytes() for lab in labs for path in lab.glob("starter/*.*")}
    answers = [path for lab in labs for path in lab.glob("solution/*.*")]
    secrets = {path.read_bytes() for path in [*answers, *ROOT.glob("tests/corpus/*")]} - given
    assert len(secrets) > 25
    for secret in (*secrets, SECRET.encode(), b"a private remark", bytes(course)):
        assert not [name for name, content in files.items() if secret.strip() in content]


@pytest.mark.parametrize("place", ["README.md", "starter/model.py", "data/notes.txt"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n    "])
def test_a_solution_within_another_file_is_refused(own_lab, place, line_end):
    code = (own_lab / "solution/reducer.py").read_text().replace("\n", line_end)
    (own_lab / place).write_text(f"# The answer\n{code}")
    with pytest.raises(MrlabError, match=f"{place} gives away solution/reducer.py"):
        public_files(load_lab(own_lab))


def test_the_checks_take_their_modules_and_resources_along(own_lab):
    modules = {"parts/__init__.py": "", "parts/names.py": "from .. import sizes", "sizes.py": ""}
    write(own_lab, modules | {"stop.txt": "the", "unused.py": ""})
    edit(own_lab / "lab.py", "from mrlab", "from .parts.names import sizes\nfrom mrlab")
    edit(own_lab / "lab.toml", "written_points = 0", 'resources = ["stop.txt"]')
    names = public_files(load_lab(own_lab)).keys()
    assert {*modules, "stop.txt"} <= names
    assert "unused.py" not in names
    edit(own_lab / "lab.py", ".parts.names", ".solution.mapper")
    with pytest.raises(MrlabError, match="students never get"):
        public_files(load_lab(own_lab))


def test_a_lab_that_would_break_for_students_is_not_handed_out(tmp_path):
    course = make_course(tmp_path / "course")
    (course / "05-weather/stop.txt").touch()
    reads = "open(__file__.replace('lab.py', 'stop.txt')).close()\nfrom mrlab"
    edit(course / "05-weather/lab.py", "from mrlab", reads)
    done = mrlab("handout", "--out", "out", cwd=course)
    assert (done.returncode, "`resources`" in done.stderr) == (2, True)
    assert not (course / "out").exists()


def test_one_version_is_one_handout(course, handout):
    assert "Raise `version`" in mrlab("handout", "--out", handout.parent, cwd=course).stderr


def test_a_chosen_data_set_comes_along(real_data, tmp_path):
    options = ("--out", ".", "--data", "pride", "--mirror", real_data)
    succeeds("handout", *options, cwd=tmp_path, env={"MRLAB_CACHE": str(tmp_path / "cache")})
    with zipfile.ZipFile(next(tmp_path.glob("*.zip"))) as archive:
        assert b"truth universally acknowledged" in archive.read("data/pride.txt")
        assert b"Jane Austen" in archive.read("README.txt")
    assert "data: 'prid' is neither" in mrlab("handout", "--out", "x", "--data", "prid").stderr


def test_a_student_installs_it_and_gets_no_solution(course, handout, data_home, tmp_path):
    student = Student(tmp_path / "home", data_home)
    assert "Installed Big data, version 1" in student.install(handout).stdout
    assert "(Big data 1)" in student.types("cd / && mrlab check 05 ~/big-data").stdout
    assert "comes without solutions" in student.types("mrlab solution 01 count").stdout
    assert "no solution/ to verify" in student.types("mrlab verify 05").stdout
    assert "came in a handout" in student.types("mrlab new-lab x").stdout

    shutil.unpack_archive(handout, tmp_path / "unpacked")
    assert "nothing has changed" in student.install(tmp_path / "unpacked/install.py").stdout
    assert "an instructor's course" in student.install(handout, course).stdout
    edit(student.workspace / ".mrlab/course/handout.json", "big-data", "other")
    assert "holds the course other" in student.install(handout).stdout


def test_only_untouched_files_are_renewed(tmp_path):
    def edition(text, *names):
        return {name: write(tmp_path / text, {name: text}) / name for name in names}

    root, both = tmp_path / "work", ("untouched", "edited", "linked", "deleted")
    same = edition("same", "unchanged")
    deliver(edition("old", *both, "dropped") | same, root, renew=True)
    write(root, dict.fromkeys(["edited", "unchanged", "namesake"], "mine"))
    (root / "deleted").unlink()
    (root / "linked").symlink_to((root / "linked").rename(tmp_path / "elsewhere"))

    delivery = deliver(edition("new", *both, "namesake") | same, root, renew=True)
    assert (delivery.added, delivery.renewed) == (["deleted"], ["untouched"])
    assert (delivery.outdated, delivery.retired) == (["edited", "linked", "namesake"], ["dropped"])
    assert {path.name: path.read_text() for path in root.glob("[!.]*")} == (
        dict.fromkeys(["untouched", "deleted"], "new")
        | dict.fromkeys(["edited", "unchanged", "namesake"], "mine")
        | dict.fromkeys(["linked", "dropped"], "old")
    )
    assert (root / ".mrlab/new/edited").read_text() == "new"

    (root / RECORD).write_text("<<<<<<< a merge gone wrong")
    assert deliver(edition("newer", "edited"), root, renew=True).outdated == ["edited"]


@pytest.mark.full
@pytest.mark.docker
def test_in_a_container_with_python_alone(course, handout, tmp_path):
    script = f"""
        ! command -v git || exit 1
        mkdir "$HOME" && python3 /given/{handout.name} && . ~/big-data/activate
        cd ~/big-data/05-weather
        mrlab hint
        cp /given/*.py .
        mrlab check
        mrlab run 05 --input ../data/stations.txt --output out && cat out/highest/part-*
        mrlab pack 05 --out /given/student-a.zip
    """
    given = shutil.copytree(course / "05-weather/solution", tmp_path / "given")
    handout.copy_into(given)
    given.chmod(0o777)
    options = ["--rm", "--user", "4321", "-e", "HOME=/tmp/home", "-v", f"{given}:/given"]
    command = ["docker", "run", *options, BASE, "timeout", "500", "bash", "-ec", script]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    for told in ("Hint 1 of 2", "north\t20", "which scores 10/10"):
        assert told in done.stdout

    (given / "student-a.zip").copy_into(write(tmp_path / "download", {}))
    succeeds("grade", "05", tmp_path / "download", "--out", tmp_path / "results", cwd=course)
    row = grades(tmp_path / "results")["student-a"]
    assert (row["score"], row["max_score"], row["packed_against"]) == ("10", "10", "1")
