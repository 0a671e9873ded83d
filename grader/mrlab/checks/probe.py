"""The `step` fixture: what a lab's checks call. Each method fails the check, or returns."""

from dataclasses import dataclass, replace
from types import ModuleType
from typing import NoReturn

from mrlab.checks.bench import Bench
from mrlab.checks.schedules import Trials
from mrlab.checks.subject import Generate, Reference, Subject, Tidy, of_chain
from mrlab.checks.trial import MB, Trial, Verdict
from mrlab.engines.base import Role
from mrlab.results import Exhibit
from mrlab.streaming.counters import FRAMEWORK
lazy from mrlab.checks.diagnoses import Diagnosis, scale
lazy from mrlab.checks.findings import Finding, explain, named, ran_away
lazy from mrlab.checks.reproduce import check_command

# Growth past the first is measured again on more input, and past the second it fails. Between
# them lies the noise of a measurement, and the fixed buffers that a right reducer may have.
SUSPECT_GROWTH = MB // 2
LARGER_SCALE = 3
FAILING_GROWTH = 2 * MB


class CheckFailed(AssertionError):
    def __init__(self, finding: Finding, verdict: Verdict | None = None) -> None:
        super().__init__(finding.message)
        self.finding = finding
        self.verdict = verdict


@dataclass(frozen=True)
class Probe:
    bench: Bench
    subject: Subject
    seed: int

    @property
    def lab(self) -> ModuleType:
        """The lab's `lab.py`."""
        return self.subject.lab.module("lab")

    @property
    def reference(self) -> ModuleType:
        """The lab's `reference.py`."""
        return self.subject.lab.module("reference")

    @property
    def trials(self) -> Trials:
        return Trials(self.subject, self.seed)

    def alone(
        self,
        role: Role,
        *,
        reference: Reference | None = None,
        generate: Generate | None = None,
        generate_large: Generate | None = None,
        tidy: Tidy | None = None,
    ) -> Probe:
        """One script by itself, where the lab fixes what it reads and writes."""
        whole = self.subject
        subject = replace(
            whole,
            alone=role,
            # Hadoop does not sort a combiner's output again.
            layout=replace(whole.layout, ordered=role == "combiner"),
            reference=reference or whole.reference,
            generate=generate or whole.generate,
            generate_large=generate_large or whole.generate_large,
            tidy=tidy,
        )
        return replace(self, subject=subject)

    def is_right(self) -> None:
        """On generated input and on the sample, under the plain schedule."""
        self.passes(*self.trials.plain())

    def is_right_on(self, generate: Generate) -> None:
        """On one input from this generator, under the plain schedule."""
        self.passes(Trials(replace(self.subject, generate=generate), self.seed).round(0))

    def is_right_under_any_schedule(self) -> None:
        self.passes(*self.trials.hazardous())

    def is_right_at_scale(self) -> Verdict:
        """On input well past a pipe's buffer."""
        return self._verdict(self.trials.large(1))

    def needs_little_memory(self) -> None:
        """Right at scale, with a reducer whose memory does not grow with its input."""
        large = self.is_right_at_scale()
        if not large.by("reducer"):
            return
        if _peak(large) - _peak(self._verdict(self.trials.round(0))) < SUSPECT_GROWTH:
            return
        larger = self._verdict(self.trials.large(LARGER_SCALE))
        if _peak(larger) - _peak(large) >= FAILING_GROWTH:
            [run] = larger.by("reducer")
            sizes = [
                verdict.counters[FRAMEWORK]["Reduce input records"] for verdict in (large, larger)
            ]
            growth = (
                f"over {FAILING_GROWTH // MB} MB more for {sizes[1]:,} rows than for {sizes[0]:,}"
            )
            self._fail(scale.reducer_memory, run.script, Exhibit(label="it held", lines=(growth,)))

    def shuffles_at_most(self, share: float) -> None:
        """With one split and one pass of the combiner, against the lab's own `measure`."""
        trial = self.trials.round(0)
        unit, size = self.lab.measure(trial.case.texts)
        shuffled = self._verdict(trial).counters[FRAMEWORK]["Reduce input records"]
        if shuffled > share * size:
            sizes = f"{shuffled} records for {size} {unit}; {int(share * size)} are allowed"
            script = self.subject.step.combiner or self.subject.step.mapper
            self._fail(scale.shuffle_too_large, script, Exhibit(label="shuffled", lines=(sizes,)))

    def is_right_chained(self) -> None:
        """The student's steps, each on the output of the one before."""
        lab = self.subject.lab
        sources = {step.source for step in lab.all_steps}
        for last in (step for step in lab.all_steps if step.name not in sources):
            chain = replace(self, subject=of_chain(lab, last.name))
            chain.passes(chain.trials.whole())

    def passes(self, *trials: Trial) -> None:
        self._ends_on_one_record(trials[0])
        if verdict := self.bench.first_failure(self.subject, trials):
            raise CheckFailed(explain(self.bench, self.subject, verdict), verdict)

    def _ends_on_one_record(self, trial: Trial) -> None:
        """A runaway is too dear to shrink, so a script's first run is on the smallest input."""
        if trial.large or self.bench.has_run(self.subject.scripts):
            return
        name, records = max(trial.case.files.items(), key=lambda file: bool(file[1]))
        tiny = Trial(replace(trial.case, files={name: records[:1]}), trial.seed)
        if ran_away(verdict := self.bench.run(self.subject, tiny)):
            raise CheckFailed(explain(self.bench, self.subject, verdict), verdict)

    def _verdict(self, trial: Trial) -> Verdict:
        verdict = self.bench.run(self.subject, trial)
        if verdict.fault:
            raise CheckFailed(explain(self.bench, self.subject, verdict), verdict)
        return verdict

    def _fail(self, diagnosis: Diagnosis, script: str, exhibit: Exhibit) -> NoReturn:
        message = diagnosis.says.format(script=script)
        command = check_command(self.subject)
        raise CheckFailed(named(diagnosis, message, exhibits=(exhibit,), command=command))


def _peak(verdict: Verdict) -> int:
    return max(run.outcome.peak_memory for run in verdict.by("reducer"))
