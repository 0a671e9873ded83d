"""A small process that starts scripts. It runs as a program, and imports nothing of mrlab.

Starting from here has three gains. A Python script needs only a fork, which takes a fifth of the
time of a new interpreter. Its peak memory does not start from the size of mrlab. And however mrlab
ends, this process sees its socket close, kills the scripts and deletes their folders.

Each message on that socket carries four descriptors: a script's stdin, stdout and stderr, and a
channel. The channel brings the request, and takes back two lines: the process id, then the status,
CPU time and peak memory.
"""

import _socket  # `socket` takes longer to import than a small task takes to run
import collections  # noqa: F401 (most scripts import these two, and so find them ready)
import gc
import marshal
import os
import re  # noqa: F401
import resource
import select
import signal
import sys
from contextlib import suppress
from types import CodeType, FrameType, ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    type Request = dict[str, Any]

WHERE_ARE_YOU = signal.SIGXCPU


def serve(control: _socket.socket, root: str) -> Request:
    """Forks once for each message, and returns only in the children."""
    wake, alarm = os.pipe()
    os.set_blocking(alarm, False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    signal.set_wakeup_fd(alarm)
    scripts: dict[int, int] = {}  # process ids by channel
    poller = select.poll()
    poller.register(control, select.POLLIN)
    poller.register(wake, select.POLLIN)
    gc.freeze()
    while True:
        for ready, _ in poller.poll():
            if ready == wake:
                os.read(wake, 4096)
                report_endings(scripts)
            elif ready in scripts:
                kill_group(scripts.pop(ready))
                poller.unregister(ready)
                os.close(ready)
            else:
                _, attached, *_ = control.recvmsg(1, _socket.CMSG_LEN(4 * 4))
                if not attached:
                    clean_up(list(scripts.values()), root)
                *streams, channel = memoryview(attached[0][2]).cast("i")
                if (pid := os.fork()) == 0:
                    signal.set_wakeup_fd(-1)
                    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                    return move_in(streams, channel, [control.detach(), wake, alarm, *scripts])
                for stream in streams:
                    os.close(stream)
                scripts[channel] = pid
                poller.register(channel, select.POLLIN)


def report_endings(scripts: dict[int, int]) -> None:
    with suppress(ChildProcessError):
        while (ending := os.wait4(-1, os.WNOHANG))[0]:
            pid, status, usage = ending
            code = os.waitstatus_to_exitcode(status)
            peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
            line = f"{128 - code if code < 0 else code} {usage.ru_utime + usage.ru_stime} {peak}\n"
            for channel in (channel for channel in scripts if scripts[channel] == pid):
                with suppress(ConnectionError):
                    os.write(channel, line.encode())


def kill_group(leader: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)


def clean_up(leaders: list[int], root: str) -> NoReturn:
    for leader in leaders:
        kill_group(leader)
    if os.access(root, os.F_OK):
        os.execv("/bin/sh", ["sh", "-c", 'exec 2>&-; chmod -R u+rwx "$0"; rm -rf "$0"', root])
    os._exit(0)


def move_in(streams: list[int], channel: int, foreign: list[int]) -> Request:
    """Gives the new process its session, streams, folder, limits, user and environment."""
    os.setsid()
    os.write(channel, b"%d\n" % os.getpid())
    # The request comes on stdin, ahead of the input, so the nursery itself never grows.
    request: Request = marshal.loads(read_exactly(streams[0], size_of_request(streams[0])))
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
    for descriptor in (*streams, channel, *foreign):
        os.close(descriptor)
    os.chdir(request["folder"])
    for limit, value in request["limits"].items():
        with suppress(ValueError, OSError):  # a lower limit holds already, or macOS refuses it
            resource.setrlimit(limit, (value, value))
    if (user := request["user"]) is not None:
        # If memory runs out, the kernel ends the script and not the grader.
        with suppress(OSError), open("/proc/self/oom_score_adj", "wb") as file:  # noqa: PTH123
            file.write(b"1000")
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)
    os.environ.clear()
    os.environ.update(request["env"])
    return request


def size_of_request(stream: int) -> int:
    return int.from_bytes(read_exactly(stream, 4))


def read_exactly(stream: int, size: int) -> bytes:
    data = b""
    while len(data) < size:
        data += os.read(stream, size - len(data)) or os._exit(1)
    return data


def compile_script(request: Request) -> CodeType | None:
    """The script's code, if running it here is just like running it in a new interpreter."""
    if not request["plain_python"]:
        return None
    if any(name.partition(".")[0] in sys.modules for name in os.listdir()):  # noqa: PTH208
        return None  # one of the job's files may hide a module that is already imported
    try:
        with open(request["argv"][1], "rb") as file:  # noqa: PTH123
            source = file.read()
        source.decode()
        return compile(source, request["argv"][1], "exec", dont_inherit=True)
    except OSError, SyntaxError, ValueError, RecursionError, MemoryError:
        return None  # Python's own message is the one to show


def execute(program: str, argv: list[str]) -> NoReturn:
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    try:
        os.execv(program, [program, *argv[1:]])
    except FileNotFoundError:
        with open(program, "rb") as file:  # noqa: PTH123
            shebang = file.readline().removesuffix(b"\n").decode(errors="replace")
        print(f"{argv[0]}: no such interpreter: {shebang!r}", file=sys.stderr)
        os._exit(127)
    except OSError:  # no #! line, so the shell reads it
        os.execv("/bin/sh", ["sh", program, *argv[1:]])


def show_where(_: int, frame: FrameType | None) -> None:
    """Prints the line that the script is on, and ends it. No `except:` can prevent that."""
    try:
        import traceback

        lines = traceback.format_list(traceback.extract_stack(frame)[1:])
        text = "".join(["Traceback (most recent call last):\n", *lines])
        os.write(2, text.encode(errors="replace"))
    finally:
        os._exit(128 + WHERE_ARE_YOU)


def become_main(argv: list[str]) -> ModuleType:
    """Sets up what `python3 script.py` would."""
    sys.orig_argv, sys.argv = argv, argv[1:]
    search = os.environ.get("PYTHONPATH", "")
    folders = map(os.path.abspath, search.split(":") if search else [])
    sys.path[:1] = [os.path.dirname(os.path.realpath(argv[1])), *folders]  # noqa: PTH120
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = os.path.abspath(argv[1])  # noqa: PTH100
    vars(main)["__builtins__"] = sys.modules["builtins"]
    signal.signal(WHERE_ARE_YOU, show_where)
    return main


if __name__ == "__main__":
    request = serve(_socket.socket(fileno=int(sys.argv[1])), sys.argv[2])
    code = compile_script(request) or execute(request["program"], request["argv"])
    try:
        exec(code, vars(become_main(request["argv"])))
    except SystemExit:
        raise
    except BaseException as error:
        script_frames = error.__traceback__.tb_next if error.__traceback__ else None
        sys.excepthook(type(error), error.with_traceback(script_frames), script_frames)
        sys.exit(1)
