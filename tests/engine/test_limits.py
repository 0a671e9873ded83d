"""A script that misbehaves ends quickly, with the right cause and its own traceback."""

from contextlib import suppress

import psutil
import pytest

from mrlab.engines.failures import describe_failure
from mrlab.engines.local.runner import Limits
from mrlab.streaming.schedule import Schedule

ONE_SPLIT = Schedule(split_size=1 << 30)
TIGHT = Limits(
    cpu_seconds=0.5, stall_seconds=0.5, memory_bytes=128 << 20, output_bytes=1 << 20, processes=8
)
SLEEPERS = "import subprocess\nsleep = lambda **k: subprocess.Popen(['sleep', '60'], **k)\n"


@pytest.mark.parametrize(
    ("source", "cause", "shown"),
    [
        ("x = 1\n1 / 0\n", "exit", 'File "mapper.py", line 2'),
        ("print 'old'\n", "exit", "SyntaxError"),
        ("import numpy\n", "exit", "ModuleNotFoundError"),
        ("import os\nos.kill(os.getpid(), 9)\n", "exit", "status 137"),
        ("while True:\n    pass\n", "cpu", 'File "mapper.py", line'),
        ("import time\ntime.sleep(60)\n", "stalled", "time.sleep(60)"),
        ("while True:\n    print('x' * 999)\n", "output", "loop that never ends"),
        ("import sys\nwhile True:\n    sys.stderr.write('x' * 99 + '\\n')\n", "output", "xxx"),
        ("kept = []\nwhile True:\n    kept.append(bytes(1 << 24))\n", "memory", "MemoryError"),
        ("open('big', 'wb').write(bytes(2 << 20))\n", "disk", "File too large"),
        (SLEEPERS + "sleep()\n", "leftover", "child process"),
        (SLEEPERS + "[sleep() for _ in range(20)][0].wait()\n", "processes", "too many"),
    ],
)
def test_cause(run, source, cause, shown):
    result, _ = run(b"", limits=TIGHT, mapper=source)
    [failure] = result.failures
    assert (failure.task, failure.role, failure.cause) == ("m_000000", "mapper", cause)
    assert shown in describe_failure(failure)
    assert "nursery" not in failure.stderr
    assert result.parts == ()


def test_a_missing_program(run):
    [failure] = run(b"a\n", mapper="cat", reducer="no-such-program")[0].failures
    assert (failure.task, failure.cause) == ("r_000000", "not-started")


def test_a_child_that_lets_go_of_the_streams_is_ended_quietly(run):
    source = SLEEPERS + "print(sleep(stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).pid)\n"
    result, output = run(b"", mapper=source)
    assert result.succeeded
    with suppress(psutil.NoSuchProcess):
        assert psutil.Process(int(output)).status() == psutil.STATUS_ZOMBIE


def test_a_combiners_failure_is_its_own(run):
    [failure] = run(b"a\n", mapper="cat", combiner="false")[0].failures
    assert (failure.role, failure.command, failure.status) == ("combiner", "false", 1)


def test_the_lowest_failed_task_is_reported_and_later_ones_are_abandoned(run):
    source = """
        import os, sys, time
        number = int(os.environ["mapreduce_task_partition"])
        time.sleep([0.3, 0, 600][number])
        sys.exit(10 + number)
    """
    result, _ = run(b"a\nb\nc\n", Schedule(split_size=2), workers=3, mapper=source)
    assert [(failure.task, failure.status) for failure in result.failures] == [("m_000000", 10)]


def test_hadoops_timeout_is_for_silence(run):
    timeout = (("mapreduce.task.timeout", "200"),)
    assert run(b"", mapper="sleep 60", properties=timeout)[0].failures[0].cause == "stalled"


def test_nothing_of_the_users_environment_reaches_a_script(run, monkeypatch):
    monkeypatch.setenv("SECRET", "hunter2")
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    for mapper in ("env", "import os\nprint(os.environ)\n"):
        _, output = run(b"", mapper=mapper)
        assert b"C.UTF-8" in output
        assert b"SECRET" not in output
        assert b"UNBUFFERED" not in output


def test_a_forked_script_sees_what_a_new_interpreter_sees(run):
    source = """
        import atexit, os, sys
        atexit.register(print, "the end")
        print(__name__, sys.argv, sys.flags, hash("a"), sys.getrecursionlimit())
        print(sys.stdin.encoding, sys.stdin.errors, sys.stdout.errors, sys.stdout.line_buffering)
        print(sorted(os.listdir()), sys.path[1:], repr(sys.stdin.read()), sorted(globals()))
    """
    outputs = [
        run(b"\xff\n", ONE_SPLIT, mapper=source, reducers=0, env=env)[1]
        for env in [(), (("TZ", "UTC"),)]  # Python reads TZ as it starts, so that one is no fork
    ]
    assert outputs[0] == outputs[1]
    assert outputs[0].endswith(b"the end\t\n")


def test_a_long_log_keeps_its_counters(run):
    source = """
        import sys
        sys.stderr.write("reporter:counter:g,n,1\\nsome noise in between\\n" * 100_000)
    """
    assert run(b"", mapper=source)[0].counters["g"] == {"n": 100_000}
