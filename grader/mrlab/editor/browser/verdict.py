"""Compares a job's output with what the lab's reference makes of the same input."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from typing import Any, Literal

from mrlab.checks.comparison import Layout, Row, as_rows
from mrlab.reports.visible import visible
from mrlab.streaming.counters import Counters

PACKAGE = "mrlab_lab"
ROWS_SHOWN = 8
WIDTH = 400


@dataclass(frozen=True)
class Verdict:
    status: Literal["passed", "failed", "unknown"]
    message: str
    exhibits: Sequence[tuple[str, list[str]]] = ()  # a label, and its lines


def judge(exercise: dict[str, Any], folder: Path, output: bytes, counters: Counters) -> Verdict:
    layout = Layout(**exercise["layout"])
    actual = layout.rows(output)
    step, given = exercise["step"], (exercise["inputs"], exercise["parameters"])
    try:
        with _importable(exercise["modules"], folder):
            reference = import_module(f"{PACKAGE}.reference")
            expected = as_rows(getattr(reference, step)(*given))
            counts = getattr(reference, f"{step}_counters")(*given) if exercise["counters"] else {}
            difference = layout.compare(expected, actual)
            if difference and "lab.py" in exercise["modules"]:
                accepts = import_module(f"{PACKAGE}.lab").accepts
                difference = None if accepts(step, *given, actual, False) else difference
    except Exception as error:
        return Verdict(
            "unknown",
            f"Your job ran, but the lab's reference gives no answer here for this input "
            f"({type(error).__name__}: {error}), so there is no verdict.",
        )

    if difference and (difference.missing or difference.extra):
        sides = {"missing": difference.missing, "unexpected": difference.extra}
        exhibits = [(label, _lines(rows)) for label, rows in sides.items() if rows]
        return Verdict("failed", "The output is not what this input should give.", exhibits)
    if difference:
        first = next(n for n, row in enumerate(expected) if not layout.same(row, actual[n]))
        sides = {f"expected from row {first + 1}": (*expected,), "you wrote": (*actual,)}
        exhibits = [(label, _lines(rows[first:])) for label, rows in sides.items()]
        return Verdict("failed", "The rows are right, but their order is not.", exhibits)
    for counter in exercise["counters"]:
        group, name = counter.split(",")
        if (counted := counters.get(group, {}).get(name, 0)) != (right := counts.get(counter, 0)):
            problem = f"the counter {counter} is {counted} and should be {right}"
            return Verdict("failed", f"The rows are right, but {problem}.")
    rows = f"{len(actual):,} row{'s' * (len(actual) != 1)}"
    return Verdict("passed", f"Right on this input: {rows}, as the reference has it.")


@contextmanager
def _importable(modules: Mapping[str, str], folder: Path) -> Iterator[None]:
    """The lab's modules import each other relatively, so they make a package."""
    folder.mkdir()
    for name, source in modules.items():
        (folder / name).write_text(source, "utf-8")
    spec = ModuleSpec(PACKAGE, None, is_package=True)
    spec.submodule_search_locations = [str(folder)]
    sys.modules[PACKAGE] = module_from_spec(spec)
    try:
        yield
    finally:
        for name in [name for name in sys.modules if name.partition(".")[0] == PACKAGE]:
            del sys.modules[name]


def _lines(rows: Sequence[Row]) -> list[str]:
    texts = ("\t".join(row) for row in rows[:ROWS_SHOWN])
    lines = [visible(text[:WIDTH]) + "…" * (len(text) > WIDTH) for text in texts]
    return lines + [f"… and {len(rows) - ROWS_SHOWN:,} more"] * (len(rows) > ROWS_SHOWN)
