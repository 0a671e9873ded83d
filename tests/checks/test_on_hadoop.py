"""What passes locally passes on real Hadoop, and fails there with the same message."""

import json

import pytest

from mrlab.course.step import CHAIN
from proof import COURSE, graded, has_passed, passing_steps
from submissions import CORPUS, entry
from support import mrlab

pytestmark = pytest.mark.docker


def checked_on_cluster(tmp_path, *arguments):
    done = mrlab("check", *arguments, "--on", "cluster", "--json", tmp_path / "result.json")
    return done, json.loads((tmp_path / "result.json").read_text())


@pytest.mark.parametrize(
    "lab", ["01", *(pytest.param(lab, marks=pytest.mark.full) for lab in ("02", "03", "04"))]
)
def test_the_solution_gets_full_marks(cluster, tmp_path, lab):
    done, result = checked_on_cluster(tmp_path, lab, "--solution")
    assert done.returncode == 0, done.stdout + done.stderr
    assert (result["score"], result["max_score"], result["engine"]) == (20, 20, "cluster")
    real = [check["step"] for check in result["checks"] if "real Hadoop" in check["name"]]
    assert real == [step.name for step in COURSE.lab(lab).steps]


def test_a_book_gives_the_same_parts_on_both_engines(cluster, tmp_path, real_data):
    parts = []
    for engine in ("local", "cluster"):
        files = ["--input", real_data / "1342-0.txt", "--output", tmp_path / engine]
        done = mrlab("run", "01", "--solution", "--on", engine, *files)
        assert done.returncode == 0, done.stderr
        parts.append({path.name: path.read_bytes() for path in tmp_path.glob(f"{engine}/count/*")})
    assert parts[0] == parts[1]
    assert len(parts[0]) == 3


@pytest.mark.full
def test_a_crash_there_shows_the_traceback_and_costs_the_step(cluster, tmp_path):
    done, result = checked_on_cluster(
        tmp_path, "01", entry("01-typo").write(tmp_path), "--step=count"
    )
    real = result["checks"][-1]
    assert (done.returncode, result["score"], real["diagnosis"]) == (1, 0, "python-exception")
    assert "NameError" in json.dumps(real)
    assert "java" not in done.stdout


@pytest.mark.full
@pytest.mark.parametrize("entry", CORPUS, ids=str)
def test_a_step_that_passes_here_passes_there(cluster, tmp_path, entry):
    lab, folder = COURSE.lab(entry.lab), entry.write(tmp_path)
    changed = entry.changed_steps(lab)
    passing = passing_steps(lab, folder, changed)
    # A mistake that only the next step trips over leaves its own step right.
    assert (passing == set(changed)) == (entry.right or entry.fails == [CHAIN])
    if passing:
        result = graded(lab, folder, steps=list(passing), engine=cluster, explains=False)
        assert [check for check in result.checks if not has_passed(check)] == []
