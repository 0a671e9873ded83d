"""A graded submission. Every report is a renderer of this one model."""

from dataclasses import dataclass
from typing import Any, Literal

FORMAT = 1

# "error" is a fault of ours, never the student's.
type Status = Literal["passed", "failed", "skipped", "error"]


@dataclass(frozen=True, kw_only=True)
class Exhibit:
    """A labelled piece of evidence, such as the smallest failing input. Its lines are raw text."""

    label: str
    lines: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class CheckResult:
    name: str  # the sentence that the student reads
    step: str
    status: Status
    score: float
    max_score: float
    message: str = ""  # the cause, in plain words
    diagnosis: str | None = None  # a stable name, such as last-key-lost
    exhibits: tuple[Exhibit, ...] = ()
    nudge: str = ""
    command: str = ""  # reproduces the failure in the student's folder
    trace: dict[str, Any] | None = None  # of the smallest failing input, for the HTML report


@dataclass(frozen=True, kw_only=True)
class Result:
    format: int = FORMAT
    lab: str
    title: str
    course: str
    course_version: str
    engine: str
    score: float
    max_score: float
    checks: tuple[CheckResult, ...]
    optional: tuple[str, ...] = ()  # steps that are checked, but worth nothing
    notes: tuple[str, ...] = ()

    @property
    def steps(self) -> dict[str, tuple[CheckResult, ...]]:
        names = dict.fromkeys(check.step for check in self.checks)
        return {name: tuple(c for c in self.checks if c.step == name) for name in names}

    @property
    def has_error(self) -> bool:
        return any(check.status == "error" for check in self.checks)

    @property
    def passed(self) -> bool:
        return all(c.status == "passed" for c in self.checks if c.step not in self.optional)

    @property
    def first_failure(self) -> CheckResult | None:
        """The check to work on next; that of an optional step only when no other is left."""
        failed = [check for check in self.checks if check.status == "failed"]
        return min(failed, key=lambda check: check.step in self.optional, default=None)
