"""Runs one trial again, as the command under a failed check spells it out."""

import codecs
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from mrlab.checks.bench import Bench
from mrlab.checks.findings import explain
from mrlab.checks.subject import of_chain, of_step
from mrlab.checks.trial import Trial
from mrlab.course.lab import Lab
from mrlab.course.submission import snapshot
from mrlab.engines.local.subprocess_runner import SubprocessRunner
from mrlab.errors import MrlabError
from mrlab.results import CheckResult


def read_files(settings: Sequence[str]) -> dict[str, list[str]]:
    """Each is NAME=TEXT, with the escapes of `printf`."""
    files = {}
    for setting in settings:
        try:
            name, text = codecs.escape_decode(setting.encode())[0].decode().split("=", 1)
        except ValueError:
            raise MrlabError(r"--file takes NAME=TEXT, such as 'a.txt=the cat\n'") from None
        if not name or name != Path(name).name or name.startswith(("_", ".")):
            raise MrlabError(f"--file: Hadoop would not read a file called {name!r}")
        files[name] = [text]
    return files


def replay(lab: Lab, folder: Path, step: str, trial: Trial, *, chained: bool) -> CheckResult:
    subject = (of_chain if chained else of_step)(lab, step)
    trial = replace(trial, case=subject.case_of(trial.case.texts, trial.case.parameters))
    try:
        subject.expected(trial.case)
    except ValueError, LookupError, ArithmeticError:
        raise MrlabError(f"That is not input that the step {step} could get.") from None
    with snapshot(folder) as submission:
        bench = Bench(submission, SubprocessRunner())
        verdict = bench.run(subject, trial)
        finding = explain(bench, subject, verdict, shrink=False) if verdict.fault else None
    found = vars(replace(finding, command="")) if finding else {}
    return CheckResult(
        name="the job is right on this input",
        step=step,
        status="failed" if verdict.fault else "passed",
        score=0,
        max_score=0,
        **found,
    )
