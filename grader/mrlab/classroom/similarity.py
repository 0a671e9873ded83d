"""Finds work that is nearly the same as other work. It never changes a score.

Short right answers are alike by nature, so there are two tests. Work is a *copy* if even its
names and comments match. It is a *disguise* if only its structure does, which counts when the
code is long enough to have been written in many ways and few in the class wrote it this way.
What the starter gave is left out of both.
"""

import builtins
import io
import keyword
import tokenize
import warnings
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from rapidfuzz import fuzz, process

MODEL = ""  # stands for the model solution, among the students' ids

COPY_PERCENT, COPY_TOKENS = 94, 90
DISGUISE_PERCENT, DISGUISE_TOKENS = 97, 150
COMMON_SHARE, COMMON_AT_LEAST = 0.05, 5
SCRIPT_BYTES, TOKENS = 40_000, 3000  # of each script and of a submission; the rest is not compared

FIXED_NAMES = frozenset([*keyword.kwlist, *dir(builtins)])

type Kind = Literal["copy", "disguise"]


@dataclass(frozen=True, slots=True)
class Fingerprint:
    """One byte per token."""

    wording: bytes
    structure: bytes


@dataclass(frozen=True)
class Group:
    kind: Kind
    students: tuple[str, ...]
    like_model: bool
    percent: int  # of the weakest match that holds the group together


class Comparison:
    def __init__(self, starter: Mapping[str, bytes], solution: Mapping[str, bytes]) -> None:
        self._given = {name: set(_lines(code)) for name, code in starter.items()}
        self._prints: dict[str, Fingerprint] = {}
        self._teams: set[str] = set()
        self.add(MODEL, solution)

    def add(self, student: str, files: Mapping[str, bytes], team: str = "") -> None:
        if team in self._teams:  # partners hand in one piece of work
            return
        self._teams |= {team} - {""}
        wording, structure = bytearray(), bytearray()
        for name in sorted(name for name in files if name.endswith(".py")):
            for line in _lines(files[name]):
                if line not in self._given.get(name, ()):
                    wording += bytes(_byte(word) for text, _ in line for word in text.split())
                    structure += bytes(_byte(shape) for _, shape in line if shape)
        self._prints[student] = Fingerprint(bytes(wording[:TOKENS]), bytes(structure[:TOKENS]))

    def groups(self) -> list[Group]:
        prints = self._prints.items()
        copies = _groups(
            "copy", {s: p.wording for s, p in prints if len(p.wording) >= COPY_TOKENS}, COPY_PERCENT
        )
        disguises = _groups(
            "disguise",
            {s: p.structure for s, p in prints if len(p.structure) >= DISGUISE_TOKENS},
            DISGUISE_PERCENT,
        )
        # Those who copy one another count once towards how common a structure is.
        source = {student: group for group in copies for student in _members(group)}
        common = max(COMMON_AT_LEAST, COMMON_SHARE * len(prints))
        return copies + [
            group
            for group in disguises
            if 1 < len({id(source[s]) if s in source else s for s in _members(group)}) <= common
        ]


def _members(group: Group) -> tuple[str, ...]:
    return group.students + (MODEL,) * group.like_model


def _byte(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace")) & 0xFF


def _lines(code: bytes) -> Iterator[tuple[tuple[str, str], ...]]:
    """Each line's tokens, as written and as they would be whatever the names and comments."""
    line: list[tuple[str, str]] = []
    source = io.StringIO(code[:SCRIPT_BYTES].decode("utf-8-sig", "replace"), newline=None)
    # Code that Python rejects is compared up to the mistake.
    with warnings.catch_warnings(action="ignore"), suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(source.readline):
            text = token.string
            if token.type in (tokenize.NEWLINE, tokenize.NL):
                is_docstring = len(line) == 1 and line[0][1] == "text"
                yield ((line[0][0], ""),) if is_docstring else tuple(line)
                line = []
            elif token.type == tokenize.COMMENT:
                line.append((text, ""))
            elif token.type == tokenize.NAME:
                is_fixed = text in FIXED_NAMES or (line and line[-1][0] == ".")
                line.append((text, text if is_fixed else "name"))
            elif token.type in (tokenize.OP, tokenize.NUMBER):
                line.append((text, text))
            elif text.strip():
                line.append((text.replace("'", '"'), "text"))


def _groups(kind: Kind, texts: Mapping[str, bytes], threshold: int) -> list[Group]:
    owners = defaultdict(list)
    for student, text in texts.items():
        owners[text].append(student)
    # Grow each group from one member, and take what joins it out of the search.
    left = dict(enumerate(owners))
    groups = []
    while left:
        members, weakest = [left.popitem()[1]], 100.0
        for member in members:
            for text, percent, key in process.extract(
                member, left, scorer=fuzz.ratio, score_cutoff=threshold, limit=None
            ):
                members.append(text)
                weakest = min(weakest, percent)
                del left[key]
        people = sorted(student for text in members for student in owners[text])
        if len(people) > 1:
            students = tuple(student for student in people if student != MODEL)
            groups.append(Group(kind, students, MODEL in people, int(weakest)))
    return sorted(groups, key=lambda group: (-group.percent, group.students))
