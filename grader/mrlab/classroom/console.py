"""What `mrlab grade` shows in the terminal. Students' text passes through `printable`."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from rich.progress import MofNCompleteColumn, Progress

from mrlab.classroom.overview import Overview
from mrlab.classroom.sheets import points, printable
from mrlab.reports.terminal import console

LISTED = 20  # of each kind; the class page has them all


class Display:
    def __init__(self) -> None:
        self._out = console()
        self._err = console(stderr=True)

    def say(self, text: str) -> None:
        self._err.print(text)

    @contextmanager
    def progress(self, label: str, total: int) -> Iterator[Callable[..., None]]:
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        hidden = not self._err.is_terminal
        with Progress(*columns, console=self._err, transient=True, disable=hidden) as bar:
            yield partial(bar.advance, bar.add_task(label, total=total))

    def summarize(
        self, overview: Overview, out: Path, checked: int, before: Mapping[str, float | None]
    ) -> None:
        everyone = overview.standings
        statuses = ", ".join(f"{count} {status}" for status, count in overview.statuses)
        self._out.print(f"{_students(len(everyone))}: {statuses}.", style="bold")
        median = f"Median {points(overview.median)} of {points(overview.scheme.maximum)}. "
        self._out.print(f"{median * bool(overview.scores)}Checked {checked} in this run.")

        moved = [s for s in everyone if before.get(s.student.id) not in (None, s.score)]
        old = {student: points(score) for student, score in before.items()}
        self._list(
            "Scores that moved",
            [
                f"{s.student.label}: {old[s.student.id]} -> {points(s.score) or s.status}"
                for s in moved
            ],
            limit=len(moved),
        )
        self._list(
            "Need a look",
            [f"{s.student.label}, {s.status}: {' '.join(s.doubts)}" for s in overview.need_a_look],
        )
        self._list(
            f"Packed against another version than {overview.scheme.course_version}",
            [f"{s.student.label}: {s.packed_against}" for s in overview.other_versions],
        )
        self._list(
            "Not matched to a row of the gradebook", [s.student.label for s in overview.unmatched]
        )
        self._list("Files that belong to no student", overview.strays)

        count = dict(overview.statuses)
        correct = f"put the right files in {out}/corrected/STUDENT/, and grade again"
        advice = {
            "ambiguous": correct,
            "unreadable": correct,
            "unmarked": f"read {out}/answers.html, and give the points in {out}/overrides.csv",
            "error": "not the students' fault; run the same command again",
            "pending": "run the command without --only",
        }
        lines = [
            f"{count[status]} {status}: {advice[status]}." for status in advice if status in count
        ]
        if overview.stale:
            lines.append(f"{overview.stale} out of date: run the command without --only.")
        if overview.similar:
            lines.append(f"Groups of nearly the same work: {len(overview.similar)}; see the page.")
        self._list("To do", lines)

        written = {"grades.csv": "points per step", "class.html": "the class page"}
        if overview.gradebook:
            written["gradebook.csv"] = (
                f"to upload; {overview.filled} filled in {overview.gradebook}"
            )
        written["feedback.zip"] = "the reports, to hand back"
        self._list(
            "Written", [f"{out / name!s:{len(str(out)) + 15}} {written[name]}" for name in written]
        )

    def _list(self, title: str, lines: list[str], limit: int = LISTED) -> None:
        if lines:
            self._out.print(f"\n{printable(title)}", style="bold")
            for line in lines[:limit]:
                self._out.print(f"  {printable(line[:400])}")
            if len(lines) > limit:
                self._out.print(f"  and {len(lines) - limit} more, on the class page")


def _students(count: int) -> str:
    return f"{count} student{'s' * (count != 1)}"
