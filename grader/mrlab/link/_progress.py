"""What the user sees while a job runs: its progress, and what its functions print."""

import html
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

lazy from IPython.display import display

from mrlab.engines.base import Observer, Role
from mrlab.link.task.main import FAILED
from mrlab.reports.visible import harmless
lazy from mrlab.reports.progress import Bars
lazy from mrlab.reports.terminal import console

LINES_SHOWN, WIDTH_SHOWN = 20, 500
TICK = 0.2  # seconds between two updates of a notebook's bar


class Watcher(Observer):
    """Keeps notes and printed lines for the caller's thread, which alone knows its cell."""

    def __init__(self, show: Callable[[float, float], None]) -> None:
        self._show, self._lock = show, threading.Lock()
        self.notes: list[str] = []
        self.printed: list[str] = []

    def progress(self, mapped: float, reduced: float) -> None:
        self._show(mapped, reduced)

    def note(self, text: str) -> None:
        self.notes.append(text)

    def script_ended(self, task: str, role: Role, log: str, status: str | None) -> None:
        lines = filter(None, log.partition(FAILED)[0].split("\n"))
        with self._lock:
            self.printed += [f"[{role} {task}] {line[:WIDTH_SHOWN]}" for line in lines]
            if len(self.printed) > LINES_SHOWN:
                self.printed[LINES_SHOWN:] = ["[...]"]


class NotebookBar(Observer):
    """Plain HTML, which needs no widget extension."""

    def __init__(self, title: str) -> None:
        self._title, self._due = title, 0.0
        self._handle = display(self._view(0, 0), raw=True, display_id=True)  # type: ignore[no-untyped-call]

    def progress(self, mapped: float, reduced: float) -> None:
        if monotonic() >= self._due or mapped == reduced == 1:
            self._due = monotonic() + TICK
            self._handle.update(self._view(mapped, reduced), raw=True)

    def _view(self, mapped: float, reduced: float) -> dict[str, str]:
        text = f"{self._title}: map {mapped:.0%}, reduce {reduced:.0%}"
        bar = f'<progress value="{(mapped + reduced) / 2:.3f}"></progress>'
        return {"text/plain": text, "text/html": f"{bar} {html.escape(text)}"}


class Notices(Observer):
    def note(self, text: str) -> None:
        print(harmless(text), file=sys.stderr)


@contextmanager
def watching(title: str, with_bar: bool) -> Iterator[Observer]:
    watcher = None
    try:
        with _bar(title, with_bar) as bar:
            yield (watcher := Watcher(bar.progress))
    finally:
        for line in (*watcher.notes, *watcher.printed) if watcher else ():
            Notices().note(line)


@contextmanager
def _bar(title: str, is_wanted: bool) -> Iterator[Observer]:
    if not is_wanted:
        yield Observer()
    elif console().is_jupyter:
        yield NotebookBar(title)
    else:
        with Bars() as bars:
            yield bars.job(title)
