"""The page that `mrlab run --trace` writes."""

from pathlib import Path

from mrlab.course.lab import Lab
from mrlab.errors import MrlabError
from mrlab.files import draft_of, refuse_existing
from mrlab.reports.html import environment
from mrlab.streaming.trace import Trace


def check_trace_path(path: Path, on: str, *others: str | Path | None) -> None:
    """Refuses before any job has run. `others` are the command's other outputs."""
    if on != "local":
        raise MrlabError(
            "Real Hadoop does not show the records between its stages, so only the local engine "
            f"can trace a job. Leave out --on {on}, or --trace."
        )
    refuse_existing(path)
    if any(other and Path(other).resolve().is_relative_to(path.resolve()) for other in others):
        raise MrlabError(f"{path} is needed for another output. Give the trace a name of its own.")
    if not (folder := next(p for p in path.absolute().parents if p.exists())).is_dir():
        raise MrlabError(f"{folder} is not a folder, so the trace cannot go into it.")


def write_trace(lab: Lab, trace: Trace, path: Path) -> None:
    page = environment().get_template("trace/page.html").render(lab=lab, trace=trace.plain())
    with draft_of(path) as draft:
        draft.write_text(page, "utf-8")
        refuse_existing(path)
