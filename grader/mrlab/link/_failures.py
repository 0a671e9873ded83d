"""A failed task as an exception that shows the user's own code."""

import linecache
import re
import sys

from mrlab.engines.base import TaskFailure
from mrlab.engines.failures import describe_failure
from mrlab.errors import MrlabError
from mrlab.link.task.main import FAILED
from mrlab.reports.visible import harmless

# A worker has no notebook to quote from, so its frames lack their second line.
BARE_FRAME = re.compile(r'^  File "(.*)", line (\d+), in .*\n(?!    )', re.MULTILINE)


class JobError(MrlabError):
    """A task failed. `failure.stderr` is its log, with all that it printed."""

    def __init__(self, failure: TaskFailure) -> None:
        super().__init__(failure)
        self.failure = failure

    def __str__(self) -> str:
        failure = self.failure
        _, mark, report = failure.stderr.rpartition(FAILED)
        if not mark:
            return harmless(describe_failure(failure))
        report = BARE_FRAME.sub(_with_source, report).rstrip()
        return harmless(f"The {failure.role} of task {failure.task} failed.\n{report}")

    def _render_traceback_(self) -> list[str]:
        """What Jupyter shows in place of mrlab's own frames."""
        return f"JobError: {self}".split("\n")


def _with_source(frame: re.Match[str]) -> str:
    line = linecache.getline(frame[1], int(frame[2])).strip()
    return frame[0].replace(f'File "{frame[1]}"', _label(frame[1])) + f"    {line}\n" * bool(line)


def _label(file: str) -> str:
    """IPython compiles each cell under a made-up file name, and knows which cell that was."""
    shell = (ipython := sys.modules.get("IPython")) and ipython.get_ipython()
    return " ".join((shell and shell.compile.format_code_name(file)) or ["File", f'"{file}"'])
