"""Runs a script inside this very interpreter, dressed up as a process of its own."""

import contextlib
import gc
import importlib
import io
import linecache
import os
import runpy
import shutil
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from mrlab.engines.base import Cause
from mrlab.engines.local.runner import Launch, Outcome

STREAMS = ("stdin", "stdout", "stderr")


class TooMuchOutput(BaseException):
    """No Exception, so that a script's own `except Exception` lets it through."""


class CappedFile(io.FileIO):
    def __init__(self, descriptor: int, most: int | None) -> None:
        super().__init__(descriptor, "w", closefd=False)
        self._most = most

    def write(self, data: Any) -> int:
        if self._most and self.tell() > self._most:
            raise TooMuchOutput
        return super().write(data)


class InProcessRunner:
    """For `python3 NAME.py`, one at a time. Of the limits, it holds only the one on output."""

    def run(
        self, launch: Launch, stdin: Iterable[bytes], stdout: Callable[[bytes], object]
    ) -> Outcome:
        with tempfile.TemporaryDirectory() as name:
            home = Path(name)
            work = home / "work"
            work.mkdir()
            for alias, path in launch.files.items():
                shutil.copyfile(path, work / alias)
            (home / "stdin").write_bytes(b"".join(stdin))
            started = time.monotonic()
            with _setting(launch, work), _streams(home, launch.limits.output_bytes):
                status, last_words = _execute(work / launch.argv[1])
            seconds = time.monotonic() - started
            written, log = (home / "stdout").read_bytes(), (home / "stderr").read_bytes()
        most = launch.limits.output_bytes
        cause: Cause | None = "output" if most and max(len(written), len(log)) > most else None
        stdout(written)
        log += last_words.encode(errors="backslashreplace")
        log = log.replace(bytes(work) + b"/", b"")
        return Outcome(status=status, cause=cause, stderr=log, cpu_seconds=seconds, peak_memory=0)


def _execute(script: Path) -> tuple[int, str]:
    """The exit status, and what Python would print as it ends."""
    try:
        runpy.run_path(str(script), run_name="__main__")
    except SystemExit as end:
        if end.code is None or isinstance(end.code, int):
            return (end.code or 0) % 256, ""
        return 1, f"{end.code}\n"
    except TooMuchOutput:
        return 1, ""
    except BaseException as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename != str(script):
            frames = frames.tb_next
        return 1, "".join(traceback.format_exception(type(error), error, frames))
    return 0, ""


@contextlib.contextmanager
def _setting(launch: Launch, work: Path) -> Iterator[None]:
    environment, path, argv = dict(os.environ), sys.path, sys.argv
    os.environ.update(launch.env)
    sys.path, sys.argv = [str(work), *path], list(launch.argv[1:])
    try:
        with contextlib.chdir(work):
            yield
    finally:
        sys.path, sys.argv = path, argv
        os.environ.clear()
        os.environ.update(environment)
        # The next task must find no state, and no old text, of the script's helper modules.
        for name, module in list(sys.modules.items()):
            if (getattr(module, "__file__", None) or "").startswith(str(work)):
                del sys.modules[name]
        linecache.clearcache()
        importlib.invalidate_caches()


@contextlib.contextmanager
def _streams(home: Path, most: int | None) -> Iterator[None]:
    """Real files under the descriptors 0 to 2, so that `open(0)` and `os.write` work too."""
    before = [(getattr(sys, name), os.dup(number)) for number, name in enumerate(STREAMS)]
    streams = []
    for number, name in enumerate(STREAMS):
        with (home / name).open("wb" if number else "rb") as file:
            os.dup2(file.fileno(), number)
        binary: io.BufferedWriter | io.BufferedReader = (
            io.BufferedWriter(CappedFile(number, most))
            if number
            else io.BufferedReader(io.FileIO(0, closefd=False))
        )
        errors = "backslashreplace" if name == "stderr" else "surrogateescape"
        streams.append(io.TextIOWrapper(binary, "utf-8", errors, newline="\n"))
        setattr(sys, name, streams[-1])
    try:
        yield
    finally:
        gc.collect()  # closes the files that the script left open, as its end would
        for stream in (sys.stdout, sys.stderr, *streams):
            with contextlib.suppress(Exception, TooMuchOutput):
                stream.close()
        for number, (stream, descriptor) in enumerate(before):
            setattr(sys, STREAMS[number], stream)
            os.dup2(descriptor, number)
            os.close(descriptor)
