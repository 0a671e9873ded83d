"""Turns a failed trial into what the student reads."""

import json
from dataclasses import dataclass
from typing import Any

from mrlab.checks.bench import Bench
from mrlab.checks.diagnoses import Diagnosis, Evidence
from mrlab.checks.diagnoses.catalogue import diagnose
from mrlab.checks.exhibits import exhibits_of
from mrlab.checks.reproduce import command_for
from mrlab.checks.shrinking import Shrinker
from mrlab.checks.subject import Subject
from mrlab.checks.trial import Verdict
from mrlab.engines.tracing.tracer import Tracer
from mrlab.results import Exhibit

# Each run of such a failure lasts until a limit ends it, so it is not run again.
RUNAWAY = ("cpu", "stalled", "memory", "output", "disk", "processes", "leftover")
# A class has hundreds of reports, and a larger trace is of no small input anyway.
MAX_TRACE_BYTES = 50_000


@dataclass(frozen=True, kw_only=True)
class Finding:
    message: str
    diagnosis: str | None = None
    exhibits: tuple[Exhibit, ...] = ()
    nudge: str = ""
    command: str = ""
    trace: dict[str, Any] | None = None


def named(diagnosis: Diagnosis, message: str, **more: Any) -> Finding:
    return Finding(message=message, diagnosis=diagnosis.name, nudge=diagnosis.nudge, **more)


def ran_away(verdict: Verdict) -> bool:
    return bool(verdict.failure and verdict.failure.cause in RUNAWAY)


def explain(
    bench: Bench, subject: Subject, verdict: Verdict, *, rerun: bool = True, shrink: bool = True
) -> Finding:
    """Shrinks the failure, then looks for its cause. Without `rerun`, nothing more is run."""
    rerun = rerun and bench.explains and not verdict.trial.large and not ran_away(verdict)
    shrinker = Shrinker(bench, subject, verdict)
    found = shrinker.simplify_schedule() if rerun else verdict
    smallest = shrinker.shrink_input() if rerun and shrink else found
    evidence = Evidence(bench, subject, found, smallest, may_rerun=rerun)
    shown: dict[str, Any] = {
        "exhibits": exhibits_of(subject, smallest),
        "command": command_for(subject, smallest),
        "trace": _trace_of(bench, subject, smallest),
    }
    # Wrong rows alone, on an input as small as `replay`'s, fit too many causes.
    if (shrink or verdict.failure or evidence.hazards) and (match := diagnose(evidence)):
        return named(*match, **shown)
    return Finding(message=_symptom(evidence), **shown)


def _trace_of(bench: Bench, subject: Subject, verdict: Verdict) -> dict[str, Any] | None:
    """Plays the trial again from the bench's history, so no script starts."""
    if verdict.trial.large or not verdict.runs:  # A real cluster's job leaves no runs.
        return None
    tracer = Tracer()
    bench.run(subject, verdict.trial, tracer=tracer)
    trace = tracer.trace(subject.alone).plain()
    return trace if len(json.dumps(trace)) <= MAX_TRACE_BYTES else None


def _symptom(evidence: Evidence) -> str:
    verdict = evidence.smallest
    if verdict.failure:
        return f"The job failed in {evidence.script}."
    if not verdict.difference:
        return "The rows are right, but a counter is not."
    if not verdict.difference.missing and not verdict.difference.extra:
        return "The rows are right, but their order is not."
    if verdict.trial.large:
        return (
            "The output is right on a little input, and wrong on much. "
            "What happens only then? Think of batches, buffers and large numbers."
        )
    return "The output is not what this input should give."
