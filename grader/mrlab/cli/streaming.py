"""`mrlab streaming`: the arguments, messages and exit statuses of `mapred streaming`."""

import os
import sys
from typing import cast, get_args

from mrlab.engines.base import Engine, Observer, Role
from mrlab.engines.connect import EngineName, connect
from mrlab.engines.failures import describe_failure
from mrlab.errors import MrlabError
from mrlab.reports.visible import harmless
from mrlab.streaming.arguments import parse
from mrlab.streaming.counters import format_counters
from mrlab.streaming.errors import HelpRequestedError, RejectedJobError
from mrlab.streaming.options import usage

FAILED = "Streaming Command Failed!"
LOG_LINES = 10  # of each script
LOGS = 10


def main(_command: str, arguments: list[str]) -> int:
    name, arguments = _take_engine(arguments)
    if not arguments or arguments[0] == "-h":
        print(usage())
        return 0 if arguments else 1
    terminal = Terminal()
    try:
        job = parse(arguments, terminal.note)
        result = _engine(name, terminal).run(job, None, terminal)
    except HelpRequestedError:
        print(usage())
        return 0
    except RejectedJobError as error:
        terminal.say(f"ERROR {error}\n{FAILED}")
        return error.status
    finally:
        terminal.end_progress()
    if result.failures:
        terminal.say(f"ERROR {describe_failure(result.failures[0])}\n{FAILED}")
        return 1
    terminal.show_logs()
    terminal.say(f"{format_counters(result.counters)}Output directory: {job.output}")
    return 0


def _take_engine(arguments: list[str]) -> tuple[EngineName, list[str]]:
    """`--on NAME` is mrlab's one option of its own. It stands first or last."""
    for at in (0, len(arguments) - 2, len(arguments) - 1):
        if at >= 0 and arguments and arguments[at].partition("=")[0] == "--on":
            joined = arguments[at].partition("=")[2]
            name = joined or "".join(arguments[at + 1 : at + 2])
            if name not in get_args(EngineName):
                raise MrlabError(f"--on takes one of {', '.join(get_args(EngineName))}.")
            return cast(EngineName, name), arguments[:at] + arguments[at + (1 if joined else 2) :]
    return "local", arguments


def _engine(name: EngineName, observer: Observer) -> Engine:
    if name != "local":
        return connect(name, observer)
    from mrlab.engines.local.engine import LocalEngine
    from mrlab.engines.local.runner import Limits

    # A runaway script must not take the whole machine with it.
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return LocalEngine(limits=Limits(memory_bytes=memory // 2))


class Terminal(Observer):
    """All goes to stderr, as with Hadoop."""

    def __init__(self) -> None:
        self._progress = ""
        self._logs: dict[tuple[str, Role], list[str]] = {}

    def say(self, text: str) -> None:
        self.end_progress()
        sys.stderr.write("\t".join(map(harmless, text.split("\t"))) + "\n")

    def note(self, text: str) -> None:
        self.say(f"note: {text}")

    def progress(self, mapped: float, reduced: float) -> None:
        line = f"\r map {mapped:.0%} reduce {reduced:.0%}"
        if line != self._progress and sys.stderr.isatty():
            self._progress = line
            sys.stderr.write(line)

    def end_progress(self) -> None:
        if self._progress:
            self._progress = ""
            sys.stderr.write("\n")

    def script_ended(self, task: str, role: Role, log: str, status: str | None) -> None:
        lines = log.splitlines() + [f"status: {status}"] * (status is not None)
        if lines and len(self._logs) < LOGS:
            self._logs[task, role] = ["[...]"] * (len(lines) > LOG_LINES) + lines[-LOG_LINES:]

    def show_logs(self) -> None:
        """Hadoop keeps stderr in its logs. Here there are none to look in later."""
        for (task, role), lines in sorted(self._logs.items()):
            self.say("\n".join(f"{task} {role}: {line[:500]}" for line in lines))
