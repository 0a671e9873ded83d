"""What a handout says of itself, and how it differs from an earlier one."""

import hashlib
from collections.abc import Iterator

import msgspec

from mrlab.course.lab import ANSWERS, Lab
from mrlab.course.public import public_files

EDITION_FILE = "handout.json"


class Outline(msgspec.Struct, frozen=True):
    worth: dict[str, str]  # of each step, in words
    checks: str  # a checksum


class Edition(msgspec.Struct, frozen=True, kw_only=True):
    name: str
    title: str
    version: str
    made: float  # versions are free text, so this tells which is newer
    wheel: str  # a checksum
    labs: dict[str, Outline]


def outline(lab: Lab) -> Outline:
    points = {**lab.points, **({ANSWERS: lab.written_points} if lab.written_points else {})}
    worth = {s: "optional" if s in lab.optional else f"{n:g} points" for s, n in points.items()}
    checks = hashlib.sha256()
    for name, content in sorted(public_files(lab).items()):
        if not name.startswith(("starter/", "figures/", "README.md")):
            checks.update(name.encode() + hashlib.sha256(content).digest())
    return Outline(worth, checks.hexdigest())


def differences(old: Edition, new: Edition) -> Iterator[str]:
    if old.wheel != new.wheel:
        yield "mrlab itself is renewed"
    for name in new.labs | old.labs:
        before, now = old.labs.get(name), new.labs.get(name)
        if not (before and now):
            yield f"{name}: {'a new lab' if now else 'no longer in the course; its folder stays'}"
            continue
        if before.checks != now.checks:
            yield f"{name}: the checks or hints have changed, so run `mrlab check` again"
        for step in now.worth | before.worth:
            was, worth = before.worth.get(step, "off"), now.worth.get(step, "off")
            if was != worth:
                yield f"{name}: {step} was {was}, and is now {worth}"
