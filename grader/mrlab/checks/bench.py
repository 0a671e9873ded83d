"""Runs trials of one submission, and judges them."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace

from mrlab.checks.recording import History, RecordingRunner, ScriptRun
from mrlab.checks.subject import Subject
from mrlab.checks.trial import Trial, Verdict
from mrlab.course.step import Step
from mrlab.course.step_args import StepArgs
from mrlab.course.submission import Submission
from mrlab.engines.base import Engine, Observer
from mrlab.engines.local.engine import LocalEngine
from mrlab.engines.local.runner import Runner
from mrlab.streaming.classes import IDENTITY_MAPPER
from mrlab.streaming.job import Job
lazy from mrlab.engines.tracing.tracer import Tracer

ROLES = ("mapper", "combiner", "reducer")


@dataclass
class Bench:
    submission: Submission
    runner: Runner
    explains: bool = True  # False spares the runs that shrink and diagnose a failure
    history: History = field(default_factory=dict)

    def run(
        self,
        subject: Subject,
        trial: Trial,
        engine: Engine | None = None,
        observer: Observer | None = None,
        tracer: Tracer | None = None,
    ) -> Verdict:
        """Runs the trial on the local engine, unless given another."""
        store = (engine or LocalEngine(self.runner)).store
        verdict = Verdict(trial=trial, expected=subject.expected(trial.case))
        with store.scratch() as scratch:
            paths = [f"{scratch}/input/{name}" for name in trial.case.files]
            for path, text in zip(paths, trial.case.texts.values(), strict=True):
                with store.write(path) as file:
                    file.write(text.encode())
            source = f"{scratch}/input"
            for step in subject.steps:
                job = self._job(subject, step, trial, source, f"{scratch}/{step.name}")
                recorder = RecordingRunner(self.runner, self.history, scratch)
                schedule = trial.schedule(max(map(store.size, paths)))
                with self.submission.blamed_for_options(step):
                    if tracer:  # One task at a time, so none starts that a failure once cut off.
                        in_turn = LocalEngine(recorder, trial.limits, workers=1)
                        result = tracer.run(step.name, in_turn, job, schedule)
                    else:
                        runs_on = engine or LocalEngine(recorder, trial.limits)
                        result = runs_on.run(job, schedule, observer)
                runs = sorted(
                    recorder.runs, key=lambda r: (ROLES.index(r.role), r.attempt, r.stdin)
                )
                verdict = replace(verdict, counters=result.counters, runs=runs)
                if result.failures:
                    return replace(verdict, failure=result.failures[0])
                source, paths = job.output, list(result.parts)

            output = b""
            for path in paths:
                with store.read(path) as file:
                    output += file.read(trial.limits.output_bytes or -1)
        return _judge(subject, verdict, output, with_counters=engine is None)

    def first_failure(self, subject: Subject, trials: Sequence[Trial]) -> Verdict | None:
        """Runs the trials side by side; which failure counts depends on their order alone."""
        pool = ThreadPoolExecutor(os.process_cpu_count())
        try:
            verdicts = pool.map(lambda trial: self.run(subject, trial), trials)
            return next((verdict for verdict in verdicts if verdict.fault), None)
        finally:
            pool.shutdown(cancel_futures=True)

    def has_run(self, scripts: Sequence[str]) -> bool:
        return {run.script for run in self.history.values()}.issuperset(scripts)

    def rerun(self, run: ScriptRun, stdin: bytes) -> ScriptRun:
        """The same script in the same setting, on other input."""
        recorder = RecordingRunner(self.runner, self.history, "")
        recorder.run(run.launch, [stdin], lambda _: None)
        return recorder.runs[0]

    def _job(self, subject: Subject, step: Step, trial: Trial, source: str, output: str) -> Job:
        args = trial.args
        if subject.alone:
            [script] = subject.scripts
            reducer = None if subject.alone == "mapper" else script
            step = step.__replace__(mapper=script, combiner=None, reducer=reducer)
            args = StepArgs()
        job = self.submission.job(
            step,
            [source],
            output,
            reducers=trial.reducers,
            parameters=subject.parameters(trial.case),
            args=args,
        )
        if not (subject.alone and step.reducer):
            return job
        # A combiner or reducer alone reads its input as Hadoop hands it over. `cat` costs a
        # process, but is the quicker way for many rows.
        if trial.large:
            return replace(job, mapper="cat")
        return replace(job, mapper=IDENTITY_MAPPER, input_format="KeyValueTextInputFormat")


def _judge(subject: Subject, verdict: Verdict, output: bytes, *, with_counters: bool) -> Verdict:
    case = verdict.trial.case
    written = subject.layout.rows(output)
    actual = subject.tidy(written) if subject.tidy else written
    difference = subject.layout.compare(verdict.expected, actual)
    if difference and subject.forgives(case, actual):
        difference = None

    wrong_counters = {}
    for counter, expected in subject.expected_counters(case).items() if with_counters else ():
        group, name = counter.split(",")
        if (value := verdict.counters.get(group, {}).get(name, 0)) != expected:
            wrong_counters[counter] = (expected, value)
    return replace(
        verdict,
        written=written,
        actual=actual,
        difference=difference,
        wrong_counters=wrong_counters,
    )
