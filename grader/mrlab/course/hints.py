"""Staged hints: each request shows one more. The count lives beside the student's scripts."""

from pathlib import Path

from mrlab.course.step import Step


def take_hint(step: Step, folder: Path) -> tuple[str, ...]:
    """The hints so far, the new one last."""
    # An empty file for each hint that was given, so there is nothing in them to go wrong.
    given = folder / ".mrlab-hints"
    given.mkdir(exist_ok=True)
    count = min(len(list(given.glob(f"{step.name}.*"))) + 1, len(step.hints))
    (given / f"{step.name}.{count}").touch()
    return step.hints[:count]
