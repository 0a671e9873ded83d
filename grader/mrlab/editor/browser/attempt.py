"""One press of Run: the reader's files become a job, a trace and a verdict."""

import json
import tempfile
from dataclasses import replace
from math import ceil
from pathlib import Path
from typing import Any

from mrlab.course.step_args import ArgsError, parse_args
from mrlab.editor.browser.runner import InProcessRunner
from mrlab.editor.browser.verdict import Verdict, judge
from mrlab.engines.base import Observer
from mrlab.engines.failures import describe_failure
from mrlab.engines.local.engine import LocalEngine
from mrlab.engines.local.runner import Limits
from mrlab.engines.tracing.tracer import Tracer
from mrlab.errors import MrlabError
from mrlab.streaming.job import Job
from mrlab.streaming.schedule import Schedule

MOST_INPUT = 100_000  # bytes
LIMITS = Limits(output_bytes=2 << 20)


class Notes(Observer):
    def __init__(self) -> None:
        self.texts: list[str] = []

    def note(self, text: str) -> None:
        self.texts.append(text)


def attempt(request: str) -> str:
    """JSON in, JSON out. The request is an exercise, as the reader has changed it."""
    exercise, tracer, notes = json.loads(request), Tracer(), Notes()
    with tempfile.TemporaryDirectory() as folder:
        try:
            verdict = _run(exercise, Path(folder), tracer, notes)
        except ArgsError as error:
            verdict = Verdict("failed", f"In {exercise['step']}.args, {error}")
        except MrlabError as error:
            verdict = Verdict("failed", str(error))
    trace = tracer.trace().plain() if tracer.jobs else None
    return json.dumps(vars(verdict) | {"notes": notes.texts, "trace": trace})


def _run(exercise: dict[str, Any], folder: Path, tracer: Tracer, notes: Notes) -> Verdict:
    sizes = [len(text.encode()) for text in exercise["inputs"].values()]
    if sum(sizes) > MOST_INPUT:
        raise MrlabError(
            f"The page takes up to {MOST_INPUT:,} bytes of input, and this is {sum(sizes):,}. "
            "Cut it down, or use `mrlab run`."
        )
    for kind in ("code", "inputs"):
        (folder / kind).mkdir()
        for name, text in exercise[kind].items():
            (folder / kind / name).write_text(text, "utf-8")
    schedule = Schedule(split_size=max(1, ceil(max(sizes) / exercise["splits"])))
    engine = LocalEngine(InProcessRunner(), LIMITS, workers=1)
    result = tracer.run(exercise["step"], engine, _job(exercise, folder), schedule, notes)
    if result.failures:
        sentence, _, log = describe_failure(result.failures[0]).partition("\n")
        return Verdict("failed", sentence, [("stderr", log.splitlines())] if log else [])
    output = b"".join(Path(part).read_bytes() for part in result.parts)
    return judge(exercise, folder / "lab", output, result.counters)


def _job(exercise: dict[str, Any], folder: Path) -> Job:
    code, plain = exercise["code"], Job(**exercise["job"])
    args = parse_args(code.get(f"{exercise['step']}.args", ""))
    if args.combiner and args.combiner not in code:
        raise ArgsError(f"-combiner names {args.combiner}, and this page has no such file")
    job = replace(
        plain,
        inputs=(str(folder / "inputs"),),
        output=str(folder / "output"),
        reducers=exercise["reducers"],
        files=tuple(str(folder / "code" / name) for name in code if name.endswith(".py")),
        env=(*plain.env, *((name, str(n)) for name, n in exercise["parameters"].items())),
        properties=tuple(plain.properties),
    )
    return args.applied_to(job)
