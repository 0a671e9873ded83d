"""What a check puts to the test: a step, one of its scripts alone, or a chain of steps."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from mrlab.checks.case import Case, as_records
from mrlab.checks.comparison import Layout, Row, as_rows
from mrlab.course.lab import Lab
from mrlab.course.step import CHAIN, INPUT, Step
from mrlab.engines.base import Role
from mrlab.errors import MrlabError

# Each file's text and the parameters in, the right rows out.
type Reference = Callable[[Mapping[str, str], Mapping[str, int]], Iterable[Iterable[object]]]
# The number is the round, from 0; for large input, the scale.
type Generate = Callable[[Random, int], Case]
type Tidy = Callable[[Sequence[Row]], Sequence[Row]]

# Every lab's `generate` is asked for this many rounds, and varies its parameters among them.
ROUNDS = 4


@dataclass(frozen=True, kw_only=True, eq=False)
class Subject:
    lab: Lab
    steps: tuple[Step, ...]  # each reads the one before; the last one's output is judged
    layout: Layout
    reference: Reference
    generate: Generate
    generate_large: Generate | None
    alone: Role | None = None
    tidy: Tidy | None = None  # brings output to one form, where several are right

    @property
    def step(self) -> Step:
        return self.steps[-1]

    @property
    def chained(self) -> bool:
        return len(self.steps) > 1

    @property
    def name(self) -> str:
        return "/".join([self.lab.name, *(step.name for step in self.steps), self.alone or "job"])

    @property
    def scripts(self) -> tuple[str, ...]:
        if self.alone:
            return (getattr(self.step, self.alone),)
        return tuple(script for step in self.steps for script in step.scripts)

    @property
    def reads_words(self) -> bool:
        return self.steps[0].words and self.alone in (None, "mapper")

    def parameters(self, case: Case) -> dict[str, int]:
        values = self.lab.parameters(len(case.files)) | dict(case.parameters)
        if self.steps[0].source == INPUT:
            values |= self.lab.counted(len(case.files))
        return {name: values[name] for step in self.steps for name in step.parameters}

    def expected(self, case: Case) -> list[Row]:
        return as_rows(self.reference(case.texts, self.parameters(case)))

    def expected_counters(self, case: Case) -> dict[str, int]:
        if self.alone or self.chained or not self.step.counters:
            return {}
        count = getattr(self.lab.module("reference"), f"{self.step.name}_counters")
        values = count(case.texts, self.parameters(case))
        return {name: values.get(name, 0) for name in self.step.counters}

    def forgives(self, case: Case, actual: Sequence[Row]) -> bool:
        """Whether the lab takes these rows too, though they are not the reference's."""
        if not (accepts := self.lab.hook("accepts")):
            return False
        parameters = self.parameters(case)
        given = feed(self.lab, self.steps[:-1], case.texts, parameters)
        return bool(accepts(self.step.name, given, parameters, actual, self.chained))

    def sample(self) -> Case:
        """The lab's sample data, as correct input for the first step."""
        lab, first = self.lab, self.steps[0]
        prepare = lab.hook("prepare") or iter
        texts: Mapping[str, str] = {
            path.name: "".join(prepare(iter(path.read_text("utf-8-sig").splitlines(keepends=True))))
            for path in lab.samples(first)
        }
        parameters = lab.parameters(len(texts))
        texts = feed(lab, lab.leading_to(first.name)[:-1], texts, parameters)
        return self.case_of(texts, parameters)

    def case_of(self, texts: Mapping[str, str], parameters: Mapping[str, int]) -> Case:
        """Cuts each text into the first step's records."""
        first = self.steps[0]
        cut = (first.source == INPUT and self.lab.hook("records")) or _lines
        return Case({name: cut(first.name, text) for name, text in texts.items()}, parameters)


def of_step(lab: Lab, name: str) -> Subject:
    step = lab.step(name)
    large = lab.hook("generate_large")
    if not hasattr(lab.module("reference"), name):
        raise MrlabError(f"reference.py has no function {name}. Each step needs one of its name.")
    return Subject(
        lab=lab,
        steps=(step,),
        layout=Layout(step.columns, step.numbers, step.ordered),
        reference=getattr(lab.module("reference"), name),
        generate=partial(lab.module("lab").generate, name),
        generate_large=partial(large, name) if large else None,
    )


def of_chain(lab: Lab, last: str) -> Subject:
    alone, steps = of_step(lab, last), lab.leading_to(last)
    return replace(
        alone,
        steps=steps,
        reference=lambda texts, values: alone.reference(
            feed(lab, steps[:-1], texts, values), values
        ),
        generate=partial(lab.module("lab").generate, CHAIN),
    )


def feed(
    lab: Lab, steps: Sequence[Step], texts: Mapping[str, str], parameters: Mapping[str, int]
) -> Mapping[str, str]:
    """What the reference makes of `texts`, step after step, as input for the next."""
    for step in steps:
        rows = getattr(lab.module("reference"), step.name)(texts, parameters)
        texts = {"part-00000": "".join(as_records(rows))}
    return texts


def _lines(_step: str, text: str) -> list[str]:
    return text.splitlines(keepends=True)
