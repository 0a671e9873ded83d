"""Named mistakes, and the evidence from which each is told.

A wrong diagnosis is worse than none, so a detector confirms its guess by experiment where it can.
"""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from mrlab.checks.bench import Bench
from mrlab.checks.case import Case
from mrlab.checks.comparison import Row, as_rows
from mrlab.checks.recording import ScriptRun
from mrlab.checks.subject import Reference, Subject
from mrlab.checks.trial import Verdict
from mrlab.course.step_args import StepArgs
from mrlab.course.submission import SubmissionError
from mrlab.engines.base import Role


@dataclass(frozen=True)
class Evidence:
    bench: Bench
    subject: Subject
    found: Verdict  # on the input that first failed, with only the hazards that it needs
    smallest: Verdict  # the same, shrunk
    may_rerun: bool

    @property
    def step(self) -> str:
        return self.subject.step.name

    @property
    def script(self) -> str:
        """The script that failed, or else the one that wrote the output."""
        if failure := self.smallest.failure:
            return failure.command.rpartition(" ")[2]
        return self.subject.scripts[-1]

    @property
    def writer(self) -> str:
        """The script that gave the rows their form: the mapper, if the reducer passed them on."""
        runs = self.smallest.by("reducer")
        passed_on = all(
            run.stdout.replace(b"\t\n", b"\n") == run.stdin.replace(b"\t\n", b"\n") for run in runs
        )
        if self.smallest.by("mapper") and passed_on and not self.smallest.failure:
            return self.subject.step.mapper
        return self.script

    @property
    def args(self) -> StepArgs:
        """The student's options, where they had a part in the failure."""
        if self.subject.alone or self.subject.chained:
            return StepArgs()
        return self.bench.submission.args(self.subject.step)

    @property
    def hazards(self) -> dict[str, object]:
        """The schedule's choices without which the failure was seen to go away."""
        return self.found.trial.hazards if self.may_rerun else {}

    def source(self, script: str) -> str:
        """A script's text. It may word a diagnosis, but never decides a grade."""
        return (self.bench.submission.folder / script).read_text("utf-8-sig", "replace")

    def passes(self, **changes: Any) -> bool:
        """Whether the failure goes away with these fields of its Trial changed."""
        if not self.may_rerun:
            return False
        try:
            return not self.bench.run(self.subject, replace(self.found.trial, **changes)).fault
        except SubmissionError:
            return False

    def passes_on(self, case: Case) -> bool:
        """Whether the failure goes away on this input, which must not be void."""
        return bool(self.subject.expected(case)) and self.passes(case=case)

    def fits(self, mistaken: Reference) -> bool:
        """Whether a reference with one mistake writes just what the student's job wrote."""
        for verdict in (self.smallest, self.found):
            case = verdict.trial.case
            if not verdict.difference:
                return False
            rows = as_rows(mistaken(case.texts, self.subject.parameters(case)))
            if self.subject.layout.compare(rows, verdict.actual):
                return False
        return True

    def only_run(self, verdict: Verdict, role: Role) -> ScriptRun | None:
        """The one task of this role, if it was the only one and can be experimented on."""
        runs = verdict.by(role)
        # Such experiments compare rows, so they prove nothing where only a counter is wrong.
        usable = self.may_rerun and verdict.fault != "counters"
        return runs[0] if len(runs) == 1 and usable else None

    def rerun(self, run: ScriptRun, lines: Sequence[bytes]) -> list[Row] | None:
        """What that task's script writes for these lines; None if it fails."""
        again = self.bench.rerun(run, b"".join(lines))
        return None if again.outcome.status != 0 else self.subject.layout.rows(again.stdout)


# A detector returns something true if the mistake is there. A text replaces `says`.
type Detector = Callable[[Evidence], object]


@dataclass(frozen=True)
class Diagnosis:
    name: str  # stable: reports and the docs' anchors use it
    says: str  # may hold {script}, {writer}, and {key} for the name of the output's first column
    nudge: str  # points the way, and is not the answer
    about: str  # its entry in the docs
    detect: Detector

    @property
    def summary(self) -> str:
        """What it says, of no script in particular."""
        text = self.says.format(script="your script", writer="your script", key="key")
        return text[0].upper() + text[1:]


def diagnosis(says: str, nudge: str) -> Callable[[Detector], Diagnosis]:
    """Makes a diagnosis of a detector, named for it, with its docstring for the docs."""

    def make(detect: Detector) -> Diagnosis:
        name = detect.__name__.replace("_", "-")
        return Diagnosis(name, says, nudge, inspect.cleandoc(detect.__doc__ or ""), detect)

    return make
