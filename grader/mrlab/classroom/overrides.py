"""Scores that the instructor sets by hand. mrlab reads this file and never changes it."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from mrlab.classroom import sheets
from mrlab.classroom.roster import Roster
from mrlab.classroom.sheets import Row, parse_number, points, printable, simplify
from mrlab.course.lab import ANSWERS
from mrlab.errors import MrlabError

HEADER = "student,step,score,reason\n"
TOTAL = "total"
WRITTEN = "written"
SYNONYMS = {"": TOTAL, ANSWERS: WRITTEN, "answers": WRITTEN}


@dataclass(frozen=True)
class Override:
    score: float
    reason: str
    out_of: float  # the maximum when it was set


type Overrides = dict[str, dict[str, Override]]  # by student's id, then by step


def read_overrides(path: Path, roster: Roster[str], maxima: Mapping[str, float]) -> Overrides:
    """`maxima` has the points of each step, of WRITTEN if the lab has such, and of TOTAL."""
    content = sheets.read_bytes(path) if path.exists() else b""
    if not content.strip(b"\xef\xbb\xbf\r\n ,;"):
        return {}
    sheet = sheets.parse(content, str(path), _is_header)
    if not sheet:
        raise MrlabError(
            f"{path} has no header, or one that lacks a column. Make it: {HEADER.strip()}"
        )
    columns = [sheet.column(title) for title in HEADER.strip().split(",")]
    if columns[1] is None and sum(map(bool, sheet.header.cells)) > 3:
        raise MrlabError(f"{path} has no column named step. Make its header: {HEADER.strip()}")
    steps = SYNONYMS | {simplify(step): step for step in maxima}

    overrides: Overrides = {}
    for row in sheet.rows:
        who, step, number, reason = (row[column] for column in columns)
        if not (number or reason) or who.startswith("#") or row.cells == sheet.header.cells:
            continue  # blank, or not filled in yet
        where = f"{path}, line {row.line}"
        students = roster.find(who, who.removeprefix("'").removesuffix(".0"))
        if len(students) != 1:
            problem = f"could be {printable(' or '.join(sorted(students)))}" if students else ""
            raise MrlabError(
                f"{where}: {who!r} {problem or 'is not in this class'}. Use the student column of "
                "grades.csv; for someone who handed in nothing, add --gradebook."
            )
        if (name := steps.get(simplify(step), "")) not in maxima:
            raise MrlabError(f"{where}: there is no step {step!r}. Use {', '.join(maxima)}.")
        if columns[2] is not None and columns[3] == columns[2] + 1 == len(sheet.header.cells) - 1:
            reason = _whole_reason(row, columns[3], sheet.separator, where)
        score = parse_number(number)
        if score is None or score > maxima[name]:
            raise MrlabError(
                f"{where}: the score is {number!r}. "
                f"Write a number from 0 to {points(maxima[name])}."
            )
        if not reason:
            raise MrlabError(f"{where}: the reason is empty. Write one; the student will read it.")
        student = next(iter(students))
        if name in overrides.setdefault(student, {}):
            raise MrlabError(f"{where}: {who!r} has a score for {name} already. Keep one of them.")
        overrides[student][name] = Override(score, " ".join(reason.split()), maxima[name])
    return overrides


def _is_header(row: Row, below: list[Row]) -> bool:
    return {"student", "score", "reason"} <= set(map(simplify, row.cells))


def _whole_reason(row: Row, column: int, separator: str, where: str) -> str:
    """Whoever types the file by hand puts no quotes around a comma."""
    parts = [cell for cell in row.cells[column:] if cell]
    if len(parts) > 1 and separator == "," and parts[0].isdecimal():
        number = f"{row[column - 1]},{parts[0]}"
        raise MrlabError(f"{where}: is the score {number}? Write {number.replace(',', '.')}.")
    return f"{separator} ".join(parts)
