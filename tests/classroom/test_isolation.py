"""`mrlab grade` meets submissions that misbehave, and is itself stopped."""

import os
import signal
import socket
import subprocess
import sys
import time

import pytest

from classes import RUNAWAYS, WORDCOUNT, containers, grades, inside, solution, write
from mrlab.classroom.records import Store
from support import mrlab

pytestmark = pytest.mark.docker

MAPPER = solution()["mapper.py"].decode()


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.2)


def checked(out):
    return {r.submission.student.id for r in Store(out).records() if r.result}


@pytest.mark.parametrize(
    "stop", [signal.SIGKILL, pytest.param(signal.SIGINT, marks=pytest.mark.full)]
)
def test_a_stopped_run_leaves_no_container_and_resumes(tmp_path, stop):
    slow = {"mapper.py": "import time\ntime.sleep(3)"}
    write(tmp_path / "class", inside("one/", {"mapper.py": "1 +"}) | inside("two/", slow))
    out = tmp_path / "out"
    arguments = ["grade", "01", tmp_path / "class", "--out", out]
    command = [sys.executable, "-Pm", "mrlab", *arguments, "--jobs", "2"]
    scratch = write(tmp_path / "tmp", {})
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": scratch}, process_group=0) as run:
        wait_for(lambda: run.poll() is not None or (checked(out) and containers(out)))
        os.killpg(run.pid, stop)
    assert run.returncode == (130 if stop == signal.SIGINT else -stop)
    wait_for(lambda: not containers(out) and not list(scratch.glob("mrlab*")))
    assert checked(out) == {"one"}

    write(tmp_path / "class", inside("two/", {"mapper.py": "2 +"}))  # quicker to finish
    assert "Checked 1 in this run" in mrlab(*arguments).stdout
    assert [row["status"] for row in grades(out).values()] == ["graded", "graded"]


@pytest.mark.full
def test_runaways_lose_points_and_harm_nobody(tmp_path):
    files = inside("right/", solution())
    for name, code in RUNAWAYS.items():
        files |= inside(f"{name}/", solution(mapper=code))
    run = mrlab("grade", "01", write(tmp_path / "class", files), "--out", tmp_path / "out")
    assert run.returncode == 0, run.stdout + run.stderr
    scores = {id: (row["status"], row["score"]) for id, row in grades(tmp_path / "out").items()}
    assert scores == {"right": ("graded", "20")} | dict.fromkeys(RUNAWAYS, ("graded", "9"))
    assert containers(tmp_path / "out") == []


@pytest.mark.parametrize("on", ["local", pytest.param("cluster", marks=pytest.mark.full)])
def test_a_script_finds_no_answers_and_no_way_out(tmp_path, on):
    out = tmp_path / "out"
    secrets = [WORDCOUNT / "solution", out / "private" / "seed", tmp_path / "class"]
    with socket.create_server(("127.0.0.1", 0)) as listener:
        # It crashes, and so loses points, if it gets anywhere.
        curious = f"""
import os, socket
assert os.getuid() != 0
assert not any(map(os.path.exists, {list(map(str, secrets))}))
for top in ("/agent", "/tmp", "/home", "/data"):
    for folder, folders, names in os.walk(top):
        assert not {{"solution", "reference.py", "lab.toml", "seed"}} & {{*folders, *names}}
assert len(open("/proc/net/route").readlines()) == 1
assert socket.socket().connect_ex({listener.getsockname()}) != 0
"""
        write(tmp_path / "class", inside("curious/", solution(mapper=curious + MAPPER)))
        run = mrlab("grade", "01", tmp_path / "class", "--out", out, "--on", on, timeout=900)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert grades(out)["curious"]["score"] == "20", run.stdout + run.stderr
    assert ("on real Hadoop" in (out / "reports/curious.html").read_text()) == (on == "cluster")
    assert containers(out) == []


def test_a_script_cannot_forge_the_frameworks_counters(tmp_path):
    counter = "org.apache.hadoop.mapreduce.TaskCounter,REDUCE_INPUT_RECORDS"
    forger = (
        f"import sys\nfor name in {counter!r}, 'Map-Reduce Framework,Reduce input records':\n"
        "    print(f'reporter:counter:{name},-99999', file=sys.stderr)\n"
        # Right by itself; in a job it merges nothing, and so needs the counter to lie.
        "rows = sys.stdin.readlines()\n"
        "if all(row.endswith('\\t1\\n') for row in rows) and len(rows) < 2000:\n"
        "    sys.stdout.writelines(rows)\n"
        "else:\n    sys.stdin = rows\n    import reducer\n"
    )
    write(tmp_path / "class", inside("forger/", solution(combiner=forger)))
    mrlab("grade", "01", tmp_path / "class", "--out", tmp_path / "out")
    [record] = Store(tmp_path / "out").records()
    failed = [check.diagnosis for check in record.result.checks if check.status != "passed"]
    assert failed == ["shuffle-too-large"]
