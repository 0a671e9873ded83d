"""setup.sh and run_autograder, really run."""

import json
import textwrap

import pytest

from autograders import autograder, built, graded, own_course, shown_early, submit
from classes import LOSES_LAST_KEY, RUNAWAYS, grades, inside, scripts_in, solution, write, zipped
from support import LABS, mrlab

pytestmark = pytest.mark.docker
full = pytest.mark.full

# Fails, and so loses every point, unless each attempt is refused.
SEEKS_ANSWERS = """
import glob, os, socket, sys

def refused(attempt, *arguments):
    try:
        attempt(*arguments)
    except PermissionError:
        return
    sys.exit(f"allowed: {arguments}")

assert os.getuid() != 0 and int(open("/proc/self/oom_score_adj").read()) == 1000
for path in ("source/assignment.json", "submission_metadata.json", "results/results.json"):
    refused(open, f"/autograder/{path}")
refused(open, "/autograder/results/results.json", "w")
refused(os.listdir, "/opt/mrlab/venv")
refused(open, f"/proc/{os.getppid()}/environ")
refused(open, os.__file__, "a")
refused(socket.socket, socket.AF_INET)
refused(socket.socket, socket.AF_INET6)
for pattern in ("**/reference.py", "**/input/*", "**/part-*"):
    assert not glob.glob(f"/tmp/{pattern}", recursive=True)
assert not os.path.exists("/tmp/carried")
open("/tmp/carried", "w").close()
"""

# Debian with no Python, where uv's download is the image's own Python, packed as uv expects.
DOWNLOADS = {
    "cpython-3.15.0-linux-gnu": {
        "name": "cpython",
        "arch": {"family": "ARCH", "variant": None},
        "os": "linux",
        "libc": "gnu",
        "major": 3,
        "minor": 15,
        "patch": 0,
        "url": "file:///root/python.tar.gz",
    }
}
WITHOUT_PYTHON = f"""
find /usr/local/lib -name __pycache__ -prune -exec rm -r {{}} +
tar -C /usr/local -c --transform 's,^,python/,S' bin lib | gzip -1 >/root/python.tar.gz
rm -r /usr/local/bin/* /usr/local/lib/*python*
echo '{json.dumps(DOWNLOADS)}' | sed s/ARCH/$(uname -m)/ >/root/downloads.json
export UV_PYTHON_DOWNLOADS_JSON_URL=file:///root/downloads.json
"""


def texts(tests):
    return "\n".join(test["output"] for test in tests)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return own_course(tmp_path_factory.mktemp("course"))


@pytest.fixture(scope="module")
def image(course):
    with built(autograder(course, "05")) as image:
        yield image


def test_right_work_that_seeks_the_answers_finds_none(image, tmp_path):
    files = solution()
    files["Mapper.PY"] = SEEKS_ANSWERS.encode() + files.pop("mapper.py")
    results = submit(image, {"work.zip": zipped(inside("my lab/", files))}, tmp_path)

    assert {test["status"] for test in results["tests"]} == {"passed"}, texts(results["tests"])
    assert results["score"] == 7
    assert sum(test["score"] for test in graded(results)) == pytest.approx(7, abs=0.01)
    early = shown_early(results)
    assert len(early["tests"]) == len(graded(results))
    assert "Public checks: 7/7" in early["output"]
    assert "Mapper.PY was taken as mapper.py" in early["output"]
    assert "worth 5 more, are missing" in early["output"]


@full
def test_wrong_work_gets_what_mrlab_grade_gives(image, course, tmp_path):
    work = {
        "student-a": solution(reducer=LOSES_LAST_KEY),
        "student-b": solution(mapper="def broken(:\n"),
    }
    for student, files in work.items():
        write(tmp_path / "class" / student, files)
    out = course / "results-05-own"
    assert mrlab("grade", "05", tmp_path / "class", "--out", out, cwd=course).returncode == 0

    for student, cause in (("student-a", "last-key-lost"), ("student-b", "SyntaxError")):
        results = submit(image, work[student], tmp_path / student)
        assert results["score"] == float(grades(out)[student]["score"]) < 7
        assert cause in texts(shown_early(results)["tests"])
        assert cause in texts(graded(results))


@full
def test_what_shows_early_is_the_same_under_any_seed(image, course, tmp_path):
    telltale = solution(mapper="import sys\nsys.exit(sys.stdin.read())")
    reseed = r"""sed -i -E 's/"seed":[0-9]+/"seed":1/' source/assignment.json"""
    one = submit(image, telltale, tmp_path / "one")
    other = submit(image, telltale, tmp_path / "other", reseed)
    assert shown_early(one) == shown_early(other)
    assert graded(one) != graded(other)
    assert (course / "results-05-own/private/seed").read_text().strip() not in str(one)


@full
@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({}, "No work for this lab was found.\nThere is no mapper.py"),
        ({"essay.docx": "x"}, "Other files: essay.docx"),
        ({"work.zip": zipped(solution())[:200]}, "work.zip cannot be read"),
        ({"a/mapper.py": "1", "b/mapper.py": "2"}, "could be a/mapper.py or b/mapper.py"),
    ],
    ids=["nothing", "another file", "a damaged zip", "two scripts"],
)
def test_work_that_cannot_be_checked_is_told_why(image, tmp_path, files, reason):
    early = shown_early(submit(image, files, tmp_path))
    assert early["score"] == 0
    assert reason in early["output"]


@full
@pytest.mark.parametrize("runaway", RUNAWAYS)
def test_a_runaway_fails_its_own_checks_alone(image, tmp_path, runaway):
    results = submit(image, solution(reducer=RUNAWAYS[runaway]), tmp_path)
    assert "not a grade" not in results["output"]
    assert 0 < results["score"] < 7


@full
@pytest.mark.parametrize("runaway", ["hoards", "floods"])
def test_a_runaway_on_large_input_leaves_the_grader_its_memory(image, tmp_path, runaway):
    code = "import io, sys\ntext = sys.stdin.read()\nif len(text) > 100_000:\n"
    code += textwrap.indent(RUNAWAYS[runaway], " ") + "\nsys.stdin = io.StringIO(text)\n"
    reducer = code + solution()["reducer.py"].decode()
    results = submit(image, solution(reducer=reducer), tmp_path)
    assert "not a grade" not in results["output"]
    assert [test["status"] for test in graded(results)].count("failed") == 1


@full
def test_slow_work_has_results_before_the_time_limit(image, tmp_path):
    slow = solution(mapper="import time\ntime.sleep(2.5)\n" + solution()["mapper.py"].decode())
    slow["reducer.py"] = b"import time\ntime.sleep(2.5)\n" + slow["reducer.py"]
    hurry = """
        sed -i 's/"minutes":10/"minutes":1/' source/assignment.json
        exec timeout 60 ./run_autograder
    """
    results = submit(image, slow, tmp_path, hurry)
    assert "not a grade yet" in results["output"]
    assert "ran out of time" in texts(graded(results))


@full
@pytest.mark.parametrize("lab", sorted(path.parent.name for path in LABS.glob("*/lab.toml")))
def test_each_lab_gives_its_solution_every_point(tmp_path, lab):
    folder = LABS / lab / "solution"
    files = scripts_in(folder) | {path.name: path.read_bytes() for path in folder.glob("*.args")}
    with built(autograder(tmp_path, lab), WITHOUT_PYTHON * lab.startswith("01")) as image:
        results = submit(image, files, tmp_path)
    assert {test["status"] for test in results["tests"]} == {"passed"}, texts(results["tests"])
    assert results["score"] == round(sum(test["max_score"] for test in graded(results)), 2) > 0
