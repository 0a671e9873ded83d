"""Progress bars on stderr. Where that is no terminal, one line for each thing that starts."""

from dataclasses import dataclass
from types import TracebackType
from typing import Self

from rich.progress import BarColumn, Progress, TaskID, TextColumn, TimeElapsedColumn

from mrlab.engines.base import Observer
from mrlab.reports.terminal import console
from mrlab.reports.visible import harmless


class Bars(Observer):
    def __init__(self) -> None:
        self.console = console(stderr=True)
        self.bars = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TextColumn("{task.fields[state]}"),
            TimeElapsedColumn(),
            console=self.console,
            transient=True,
            disable=not (self.console.is_terminal or self.console.is_jupyter),
            redirect_stdout=False,
        )

    def __enter__(self) -> Self:
        self.bars.start()
        return self

    def __exit__(self, *_: type[BaseException] | BaseException | TracebackType | None) -> None:
        if not self.bars.disable:
            self.bars.stop()

    def note(self, text: str) -> None:
        self.console.print(harmless(text))

    def job(self, name: str) -> JobBar:
        return JobBar(self, self._add(f"Running {name}"))

    def download(self, name: str) -> DownloadBar:
        return DownloadBar(self, self._add(f"Getting {name}"))

    def _add(self, title: str) -> TaskID:
        if self.bars.disable:
            self.note(title)
        return self.bars.add_task(harmless(title), total=1, state="")


@dataclass
class JobBar(Observer):
    owner: Bars
    bar: TaskID

    def progress(self, mapped: float, reduced: float) -> None:
        state = f"map {mapped:4.0%}  reduce {reduced:4.0%}"
        self.owner.bars.update(self.bar, completed=(mapped + reduced) / 2, state=state)

    def note(self, text: str) -> None:
        self.owner.note(text)


@dataclass
class DownloadBar:
    """What pooch asks of a progress bar."""

    owner: Bars
    bar: TaskID
    total: int = 0

    def update(self, size: int) -> None:
        self.owner.bars.update(self.bar, total=self.total or None, advance=size)

    def reset(self) -> None:
        self.owner.bars.reset(self.bar, state="")

    close = reset
