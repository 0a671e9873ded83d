"""The evidence that a student sees: the input, how it was run, and what came out."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from operator import eq

from mrlab.checks.comparison import Row
from mrlab.checks.subject import Subject
from mrlab.checks.trial import Trial, Verdict
from mrlab.results import Exhibit

MAX_LINES = 12
MAX_WIDTH = 200
TRACEBACK_LINES = 24


def exhibits_of(subject: Subject, verdict: Verdict) -> tuple[Exhibit, ...]:
    return (*_setting(subject, verdict.trial), *_outcome(subject, verdict))


def _setting(subject: Subject, trial: Trial) -> Iterator[Exhibit]:
    texts = trial.case.texts
    if trial.large:
        lines = sum(text.count("\n") for text in texts.values())
        yield Exhibit(label="input", lines=(f"{lines:,} generated lines",))
    else:
        named = len(texts) > 1 or (subject.lab.named_inputs and subject.steps[0].source == "input")
        for name, text in texts.items():
            yield _exhibit(name if named else "input", _lines(text))
    settings = [f"{name}={value}" for name, value in subject.parameters(trial.case).items()]
    if how := settings + ([] if trial.large else _schedule(trial)):
        yield Exhibit(label="run with", lines=(", ".join(how),))


def _schedule(trial: Trial) -> list[str]:
    passes = "several times" if trial.combiner_passes else "not at all"
    phrases = {
        "splits": f"{trial.splits} splits",
        "reducers": f"{trial.reducers} reducers",
        "values": f"each key's values {trial.values}",
        "combiner_passes": f"the combiner run {passes}",
        "retry": "a task lost and run again",
    }
    return [phrase for name, phrase in phrases.items() if name in trial.hazards]


def _outcome(subject: Subject, verdict: Verdict) -> Iterator[Exhibit]:
    if failure := verdict.failure:
        run = verdict.failed_run
        fed_by_script = run and (subject.chained or (run.role != "mapper" and verdict.by("mapper")))
        if run and fed_by_script and not verdict.trial.large:
            yield _exhibit(f"{run.role} read", _lines(run.stdin.decode(errors="replace")))
        if lines := failure.stderr.rstrip().splitlines()[-TRACEBACK_LINES:]:
            yield Exhibit(label="stderr", lines=tuple(line[: 2 * MAX_WIDTH] for line in lines))
    elif difference := verdict.difference:
        expected, written = verdict.expected, verdict.written
        labels = ("expected", "you wrote")
        if max(len(expected), len(written)) > MAX_LINES:
            if difference.missing or difference.extra:
                labels, expected, written = ("missing", "unexpected"), *vars(difference).values()
            else:
                same = _shared_start(expected, written)
                labels = (f"expected from row {same + 1}", "you wrote")
                expected, written = expected[same:], written[same:]
        yield _exhibit(labels[0], _joined(expected), _joined(written))
        yield _exhibit(labels[1], _joined(written), _joined(expected))
    elif counters := verdict.wrong_counters:
        for side, label in enumerate(["expected", "you counted"]):
            yield _exhibit(label, [f"{name}={values[side]}" for name, values in counters.items()])


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _joined(rows: Sequence[Row]) -> list[str]:
    return ["\t".join(row) for row in rows[: MAX_LINES + 1]] + [""] * (len(rows) - MAX_LINES - 1)


def _exhibit(label: str, lines: Sequence[str], other: Sequence[str] = ()) -> Exhibit:
    shown = [_clip(line, other[:MAX_LINES]) for line in lines[:MAX_LINES]]
    more = [f"… and {len(lines) - MAX_LINES:,} more"] if len(lines) > MAX_LINES else []
    return Exhibit(label=label, lines=(*shown, *more))


def _clip(line: str, others: Sequence[str]) -> str:
    """Never cuts before the place where the line differs from the other side."""
    end = MAX_WIDTH + max((_shared_start(line, other) for other in others), default=0)
    return line if len(line) <= end else line[:end] + "…"


def _shared_start(one: Sequence[object], other: Sequence[object]) -> int:
    return sum(takewhile(bool, map(eq, one, other, strict=False)))
