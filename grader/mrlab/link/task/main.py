"""One task: loads its function from the job's bundle, runs it, and reports how that went."""

import os
import pickle
import pkgutil
import sys
from typing import TextIO
lazy import reprlib
lazy import traceback

from mrlab.errors import MrlabError
from mrlab.link.task import counting
from mrlab.link.task.pairs import BLOCK, as_text
from mrlab.link.task.roles import Role

FAILED = "\n--- mrlab.link: the task failed ---\n"  # mrlab_start.py writes it too
LONGEST_REPORT = 20_000


def main(name: str) -> None:
    source, sink = _take_streams()
    role = None
    try:
        role = pickle.loads(pkgutil.get_data(__name__, f"{name}.pickle") or b"")
        getattr(role, name)(source, sink.write)
        sink.flush()
    except BaseException as error:  # even sys.exit(0), which would lose the rest of the input
        sys.exit(FAILED + _explain(error, name, role))
    sys.stderr.write(counting.report())


def _take_streams() -> tuple[TextIO, TextIO]:
    """From here on, whatever the user's code prints goes to the log, and it can read no data."""
    source, sink = os.fdopen(os.dup(0), "rb", BLOCK), os.fdopen(os.dup(1), "wb", BLOCK)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return as_text(source), as_text(sink)


def _explain(error: BaseException, name: str, role: Role | None) -> str:
    report = traceback.TracebackException.from_exception(error)
    ours = os.path.dirname(main.__code__.co_filename)  # noqa: PTH120
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(ours)]
    text = "".join(report.format())
    if isinstance(error, MrlabError) and not report.stack:
        text = f"{error}\n"
    if len(text) > LONGEST_REPORT:
        text = f"{text[: LONGEST_REPORT // 2]}\n[...]\n{text[-LONGEST_REPORT // 2 :]}"
    if isinstance(error, ModuleNotFoundError):
        text += (
            f"The workers do not have the module {error.name}. If it is pure Python, ship it "
            f"with the job: modules=[{(error.name or '').partition('.')[0]!r}]\n"
        )
    if role and role.given:
        key, value = map(reprlib.Repr(maxstring=80).repr, role.given)
        text += f"It was given the key {key}"
        text += f" and the value {value}.\n" if name == "mapper" else ".\n"
        if name == "mapper" and role.given[1] is None and "NoneType" in str(error):
            text += "A line of plain text comes as the key: def mapper(line, _)\n"
        if name != "mapper" and "chain" in str(error):
            text += "The values come as an iterator, for one pass. If they fit: list(values)\n"
    return text
