"""Each guard of the sandbox, met by a script that runs into it."""

import io
import json
import os
import socket
import textwrap
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import docker
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mrlab.engines.local.runner import Launch, Limits
from mrlab.engines.local.sandbox.container import container_runner
from mrlab.engines.local.sandbox.image import ensure_image
from mrlab.engines.local.sandbox.remote import AgentRunner, as_user
from mrlab.engines.local.sandbox.wire import HEADER, Kind, SandboxError, Wire, frames

MB = 1 << 20
LIMITS = Limits(cpu_seconds=20, stall_seconds=20, memory_bytes=256 * MB, output_bytes=8 * MB)
in_docker = pytest.mark.docker


@pytest.fixture(scope="module")
def client():
    with closing(docker.from_env()) as client:
        yield client


@pytest.fixture(scope="module")
def sandbox(client):
    """One for all the tests, since it must outlast whatever a script does."""
    with container_runner(client, ensure_image(client, print), {}) as runner:
        yield runner


@pytest.fixture
def launch(tmp_path):
    def launch(code, **limits):
        script = tmp_path / f"{uuid.uuid4().hex}.py"
        script.write_text("import os, sys, time\n" + textwrap.dedent(code))
        return Launch(
            role="mapper",
            argv=("python3", "script.py"),
            files={"script.py": script},
            env={"N": "4", "PYTHONHASHSEED": "1"},
            limits=replace(LIMITS, **limits),
        )

    return launch


@pytest.fixture
def run(sandbox, launch):
    def run(code, stdin=(), **limits):
        output = []
        outcome = sandbox.run(launch(code, **limits), stdin, output.append)
        return outcome, b"".join(output).decode()

    return run


@in_docker
def test_input_output_errors_and_status_pass_through(run):
    code = "print(sys.stdin.read().upper() + os.environ['N']); sys.exit('é')"
    outcome, output = run(code, [b"a" * 3 * MB, b"", "é".encode()])
    assert output == "A" * 3 * MB + "É4\n"
    assert (outcome.status, outcome.cause, outcome.stderr) == (1, None, "é\n".encode())


@in_docker
def test_threads_each_get_their_own_output(run):
    with ThreadPoolExecutor(4) as pool:
        outputs = pool.map(lambda n: run("print(input())", [b"%d\n" % n])[1], range(8))
    assert list(outputs) == [f"{n}\n" for n in range(8)]


@in_docker
def test_a_script_has_no_privileges(run):
    _, output = run("print(open('/proc/self/status').read(), open('/proc/mounts').read())")
    status = dict(line.split(":\t") for line in output.splitlines() if ":\t" in line)
    assert "0" not in (status["Uid"] + " " + status["Gid"] + " " + status["Groups"]).split()
    assert {int(status[name], 16) for name in ("CapEff", "CapPrm", "CapAmb")} == {0}
    assert (status["NoNewPrivs"], status["Seccomp"]) == ("1", "2")
    assert next(line for line in output.splitlines() if " / " in line).split()[3].startswith("ro")


RUNAWAYS = {
    "spins": ("while True: pass", {"cpu_seconds": 0.3}, "cpu"),
    "spins in a child": (
        "if os.fork() == 0:\n os.setsid()\n while True: pass\ntime.sleep(99)",
        {"cpu_seconds": 0.3},
        "cpu",
    ),
    "sleeps": ("time.sleep(999)", {"stall_seconds": 0.3}, "stalled"),
    "forks": (
        "for _ in range(1000):\n if os.fork() == 0: time.sleep(99)\ntime.sleep(99)",
        {"processes": 40},
        "processes",
    ),
    "floods stdout": ("while True: print('x' * 9999)", {}, "output"),
    "floods stderr": ("while True: print('x' * 9999, file=sys.stderr)", {}, "output"),
    "fills memory": ("x = []\nwhile True: x.append(b'x' * 9999999)", {}, "memory"),
    "fills the disk": (
        "for n in range(999):\n with open(f'/tmp/{n}', 'wb') as f: f.write(bytes(1 << 20))",
        {},
        "disk",
    ),
    "fills the disk with names": ("while True: os.mkdir('d'); os.chdir('d')", {}, "disk"),
}


@in_docker
@pytest.mark.parametrize("runaway", RUNAWAYS)
def test_a_runaway_is_ended_and_harms_no_later_script(run, runaway):
    code, limits, cause = RUNAWAYS[runaway]
    outcome, _ = run(code, **limits)
    assert outcome.cause == cause or (cause == "disk" and b"No space" in outcome.stderr)
    assert run("print(open('f', 'wb').write(bytes(4 << 20)))")[1] == f"{4 << 20}\n"


@in_docker
def test_nothing_that_a_script_leaves_reaches_the_next(run):
    outcome, _ = run("""
        for folder in ('.', os.environ['TMPDIR'], '/tmp', '/dev/shm'):
            os.makedirs(f'{folder}/left/locked')
            open(f'{folder}/left/locked/file', 'w').close()
            os.chmod(f'{folder}/left/locked', 0)
        if os.fork() == 0:
            os.setsid()
            os.closerange(0, 3)
            time.sleep(99)
    """)
    assert outcome.status == 0
    _, output = run("""
        print([f for top in ('.', '/tmp', '/dev/shm') for f, _, _ in os.walk(top) if 'left' in f])
        statuses = [open(f'/proc/{p}/status').read() for p in os.listdir('/proc') if p.isdigit()]
        print(sum(f'Uid:\\t{os.getuid()}' in status for status in statuses))
        print(*(open(f'/proc/sys/kernel/{kind}mni').read().strip() for kind in ('shm', 'msg')))
    """)
    assert output == "[]\n1\n0 0\n"


@in_docker
def test_the_agent_is_out_of_a_scripts_reach(run):
    _, output = run("""
        import resource
        for pid in (1, os.getppid()):
            for attempt in (
                lambda: os.kill(pid, 0),
                lambda: os.listdir(f'/proc/{pid}/fd'),
                lambda: open(f'/proc/{pid}/mem', 'rb'),
                lambda: resource.prlimit(pid, resource.RLIMIT_CPU),
            ):
                try:
                    attempt()
                except PermissionError:
                    print('refused')
        print([n for n in range(3, 100) if os.path.exists(f'/proc/self/fd/{n}')])
    """)
    assert output == "refused\n" * 8 + "[]\n"


@in_docker
def test_printing_a_report_forges_nothing(run):
    forged = frames(Kind.OUTCOME, json.dumps({"status": 0, "cause": None}).encode())
    outcome, output = run(f"x = b'x' * (50 << 20); os.write(1, {forged!r}); sys.exit(3)")
    assert (outcome.status, output.encode()) == (3, forged)
    assert outcome.peak_memory > 50 * MB and outcome.cpu_seconds > 0


@in_docker
def test_there_is_no_network(run):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        outcome, output = run(f"""
            import socket
            print([line.split()[0] for line in open('/proc/net/route')])
            socket.create_connection({listener.getsockname()}, timeout=5)
        """)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert output == "['Iface']\n" and b"ConnectionRefusedError" in outcome.stderr


@in_docker
def test_a_script_may_use_a_pool_of_processes(run):
    code = "import multiprocessing as m\nprint(m.get_context('fork').Pool(2).map(abs, [-1]))"
    assert run(code)[1] == "[1]\n"


@in_docker
def test_an_abandoned_script_is_ended(sandbox, launch, run):
    unwanted = replace(launch("time.sleep(999)", stall_seconds=None), abandoned=lambda: True)
    assert sandbox.run(unwanted, [], print).status != 0
    assert run("time.sleep(0.2); print('next')")[1] == "next\n"


@in_docker
def test_a_lost_container_is_an_error_and_not_a_verdict(client, launch):
    labels = {"mrlab.test": uuid.uuid4().hex}
    mine = {"label": "mrlab.test=" + labels["mrlab.test"]}
    with container_runner(client, ensure_image(client, print), labels) as runner:
        [container] = client.containers.list(filters=mine)
        assert not container.attrs["Mounts"]
        container.kill()
        with pytest.raises(SandboxError):
            runner.run(launch("pass"), [], print)
    assert client.containers.list(all=True, filters=mine) == []


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can start the agent")
def test_the_agent_serves_over_a_plain_pipe(launch):
    user = 61_000 + os.getpid() % 2000 * 2
    output = []
    with as_user(user) as runner:
        shell = replace(launch(""), argv=("sh", "-c", "id -u; cat"))
        assert runner.run(shell, [b"in"], output.append).status == 0
    assert b"".join(output) == b"%d\nin" % user


def answer(reply):
    launch = Launch(role="mapper", argv=("cat",), files={}, env={}, limits=Limits(output_bytes=9))
    return AgentRunner(Wire(io.BytesIO(reply).read, len)).run(launch, [], len)


@pytest.mark.parametrize(
    "reply",
    [
        b"",
        HEADER.pack(Kind.DATA, 1 << 31),
        frames(Kind.DATA, b"past the limit"),
        frames(Kind.OUTCOME, b'{"status": "0"}'),
        frames(Kind.OUTCOME, b"[" * 100_000),
    ],
    ids=range(5),
)
def test_a_reply_that_makes_no_sense_is_an_error(reply):
    with pytest.raises(SandboxError):
        answer(reply)


@given(st.lists(st.builds(frames, st.integers(0, 9), st.binary(max_size=12))), st.binary())
def test_no_reply_raises_anything_else(pieces, rest):
    with pytest.raises(SandboxError):
        answer(b"".join(pieces) + rest)
