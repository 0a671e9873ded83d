"""Staged hints: each request shows one more. The count lives beside the student's scripts."""

from pathlib import Path

from mrlab.course.step import Step


def take_hint(step: Step, folder: Path, *, has_begun: bool) -> tuple[str, ...]:
    """The hints so far, the new one last. With the first check green, its hints count as given."""
    # An empty file for each hint that was given, so there is nothing in them to go wrong.
    given = folder / ".mrlab-hints"
    given.mkdir(exist_ok=True)
    taken = (n for n in range(len(step.hints) + 1) if (given / f"{step.name}.{n}").exists())
    count = min(max([step.opening_hints * has_begun, *taken]) + 1, len(step.hints))
    (given / f"{step.name}.{count}").touch()
    return step.hints[:count]
