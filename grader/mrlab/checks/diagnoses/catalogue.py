"""All diagnoses, in the order in which they are tried: causes before their symptoms."""

from collections.abc import Iterable
from types import ModuleType

from mrlab.checks.diagnoses import (
    Diagnosis,
    Evidence,
    combiners,
    crashes,
    formats,
    lines,
    mappers,
    options,
    rankings,
    reducers,
    scale,
    scheduling,
    scripts,
    values,
    words,
)
from mrlab.course.lab import Lab

BEFORE_THE_LABS_OWN = (scripts, scale)
AFTER_THE_LABS_OWN = (
    formats,
    combiners,
    options,
    words,
    reducers,
    lines,
    scheduling,
    values,
    rankings,
    crashes,
    mappers,
)


def listed_in(module: ModuleType) -> list[Diagnosis]:
    return [value for value in vars(module).values() if isinstance(value, Diagnosis)]


def own_diagnoses(lab: Lab) -> list[Diagnosis]:
    return listed_in(lab.module("diagnoses")) if (lab.folder / "diagnoses.py").is_file() else []


def diagnoses_for(lab: Lab) -> list[Diagnosis]:
    return [
        *(diagnosis for module in BEFORE_THE_LABS_OWN for diagnosis in listed_in(module)),
        *own_diagnoses(lab),
        *(diagnosis for module in AFTER_THE_LABS_OWN for diagnosis in listed_in(module)),
    ]


def by_name(labs: Iterable[Lab]) -> dict[str, Diagnosis]:
    return {diagnosis.name: diagnosis for lab in labs for diagnosis in diagnoses_for(lab)}


def diagnose(evidence: Evidence) -> tuple[Diagnosis, str] | None:
    """The first diagnosis that holds, and its message."""
    for diagnosis in diagnoses_for(evidence.subject.lab):
        if answer := diagnosis.detect(evidence):
            key = evidence.subject.layout.columns[0]
            says = diagnosis.says.format(script=evidence.script, writer=evidence.writer, key=key)
            return diagnosis, answer if isinstance(answer, str) else says
    return None
