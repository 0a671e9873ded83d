"""What `mrlab run` shows when it ends: counters, the lab's own summary, and its plot."""

from collections.abc import Sequence
from pathlib import Path

from rich import box
from rich.columns import Columns
from rich.table import Table
from rich.text import Text
lazy from matplotlib.backend_bases import FigureCanvasBase
lazy from matplotlib.figure import Figure

from mrlab.course.lab import Lab
from mrlab.course.running import LabRun, StepFailedError
from mrlab.engines.failures import describe_failure
from mrlab.errors import MrlabError
from mrlab.files import draft_of, refuse_existing
from mrlab.reports.terminal import console
from mrlab.reports.visible import harmless
from mrlab.streaming.counters import FRAMEWORK

# Of Hadoop's own counters, those that tell of the records. Groups with a space are Hadoop's.
RECORD_COUNTERS = ("records", "groups")


def show_counters(run: LabRun) -> None:
    rows: dict[str, dict[str, int]] = {}
    for step, counters in run.counters.items():
        for group, values in counters.items():
            for name, value in values.items():
                if group == FRAMEWORK and name.endswith(RECORD_COUNTERS):
                    rows.setdefault(name, {})[step] = value
                elif not is_hadoops(group):
                    rows.setdefault(f"{group},{name}", {})[step] = value
    cells = [[name, *(row.get(step, "") for step in run.counters)] for name, row in rows.items()]
    console().print(_table("Counters", ["", *run.counters], cells))


def is_hadoops(group: str) -> bool:
    return group in (FRAMEWORK, "Shuffle Errors") or group.endswith(" Counters")


def show_summary(run: LabRun) -> None:
    """`summarise` in lab.py yields each table's title, columns and rows, or else a remark."""
    if not (summarise := run.lab.hook("summarise")):
        return
    try:
        parts = list(summarise(run.outputs, run.parameters))
    except ValueError:
        console().print(_misshapen(run.lab, "summary"))
    else:
        tables = [_table(*part) for part in parts if not isinstance(part, str)]
        console().print(Columns(tables, padding=(0, 3)), soft_wrap=False)
        for remark in (part for part in parts if isinstance(part, str)):
            console().print(Text(harmless(remark)))


def check_plot_path(lab: Lab, path: Path) -> None:
    refuse_existing(path)
    if not lab.hook("plot"):
        raise MrlabError(f"{lab.name} has no plot. Leave --plot out.")
    if path.suffix[1:].lower() not in FigureCanvasBase.get_supported_filetypes():
        raise MrlabError(f"Cannot draw into {path}. End its name in .png, .svg or .pdf.")


def write_plot(run: LabRun, path: Path) -> None:
    figure = Figure(figsize=(8, 5), dpi=120, layout="constrained")
    try:
        run.lab.module("lab").plot(run.outputs, run.parameters, figure)
    except ValueError:
        raise MrlabError(_misshapen(run.lab, "plot")) from None
    with draft_of(path) as draft:
        figure.savefig(draft)


def show_failure(lab: Lab, error: StepFailedError) -> None:
    out = console(stderr=True)
    out.print(harmless(f"The step {error.step.name} failed. {describe_failure(error.failure)}"))
    out.print(
        f"To find the cause on a small input: mrlab check {lab.name} --step {error.step.name}"
    )


def _misshapen(lab: Lab, what: str) -> str:
    return f"No {what}: the output is not in the lab's format. Run: mrlab check {lab.name}"


def _table(title: str, columns: list[str], rows: Sequence[Sequence[object]]) -> Table:
    table = Table(title=Text(harmless(title), "bold"), title_justify="left", box=box.SIMPLE_HEAD)
    table.min_width = len(title)
    for number, column in enumerate(columns):
        numeric = any(isinstance(row[number], int | float) for row in rows)
        table.add_column(Text(column), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(_cell, row))
    return table


def _cell(value: object) -> Text:
    if isinstance(value, int | float):
        return Text(f"{value:,}" if isinstance(value, int) else f"{value:,.2f}")
    return Text(harmless(str(value)))
