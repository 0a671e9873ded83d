"""Fills one column of an instructor's own Canvas or Moodle export."""

import codecs
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from mrlab.classroom import sheets
from mrlab.classroom.downloads import Student, System
from mrlab.classroom.roster import Roster
from mrlab.classroom.sheets import Row, Sheet, parse_number, printable, simplify
from mrlab.errors import MrlabError

ASSIGNMENT = re.compile(r"(.*?)\s*\((\d+)\)", re.DOTALL)  # Canvas: Lab 1 (4711)
PARTICIPANT = re.compile(r"(\D+?)\s*(\d+)")  # Moodle: Participant 4711, in any language
OTHER_IDS = ("SIS User ID", "SIS Login ID", "Integration ID", "ID number", "Username")


@dataclass(frozen=True, kw_only=True)
class Seat:
    """One student's row."""

    line: int
    student: Student
    other_ids: tuple[str, ...]
    maximum: float
    decimal_mark: str
    excused: bool = False
    late: bool | None = None


@dataclass(frozen=True)
class Gradebook:
    system: System
    sheet: Sheet
    column: int
    seats: list[Seat]
    has_bom: bool

    @property
    def title(self) -> str:
        return self.sheet.header[self.column]

    def match(self, students: Iterable[Student]) -> dict[str, Seat]:
        """Each student's row, by id. One who could be two rows, or share one, gets none."""
        by_id = {seat.student.id: seat for seat in self.seats}
        roster: Roster[Seat] = Roster()
        without_own_ids: Roster[Seat] = Roster()
        for seat in self.seats:
            ids = (*seat.other_ids, seat.student.email)
            roster.add(seat, seat.student.id, ids, [seat.student.name])
            without_own_ids.add(seat, "", ids, [seat.student.name])

        matches = {}
        for student in students:
            if student.system == self.system:
                found = {by_id[student.id]} if student.id in by_id else set()
            elif student.system == "folders":
                found = roster.find(student.id)
            elif student.system == "gradescope":
                found = without_own_ids.find(student.id, student.email, student.name)
            else:  # one system's numbers mean nothing in another
                found = without_own_ids.find(student.name)
            if len(found) == 1:
                matches[student.id] = next(iter(found))
        claims = Counter(matches.values())
        return {student: seat for student, seat in matches.items() if claims[seat] == 1}

    def fill(self, fractions: Mapping[Seat, float]) -> bytes:
        """The export with these shares of the maximum written in."""
        values = {}
        for seat, fraction in fractions.items():
            if not seat.excused:
                value = Decimal(f"{fraction * seat.maximum:.8f}")
                rounded = value.quantize(Decimal("0.01"), ROUND_HALF_UP)
                values[seat.line] = str(rounded).replace(".", seat.decimal_mark)
        rows = [
            self.sheet.with_cell(row, self.column, values[row.line])
            if row.line in values
            else row.text
            for row in self.sheet.rows
        ]
        text = self.sheet.header.text + "".join(rows)
        return text.encode("utf-8-sig" if self.has_bom else "utf-8")


def read_gradebook(content: bytes, name: str, column: str | None) -> Gradebook:
    has_bom = content.startswith(codecs.BOM_UTF8)
    if sheet := sheets.parse(content, name, _is_canvas):
        index = _canvas_column(sheet, name, column)
        book = Gradebook("canvas", sheet, index, _canvas_seats(sheet, index, name), has_bom)
    elif sheet := sheets.parse(content, name, _is_moodle):
        index = _moodle_column(sheet, name, column)
        book = Gradebook("moodle", sheet, index, _moodle_seats(sheet, index, name), has_bom)
    else:
        raise MrlabError(
            f"{name} is neither Canvas's gradebook (Grades > Export) nor Moodle's grading "
            "worksheet (the assignment's Submissions > Download grading worksheet). "
            "Download one of those."
        )
    lines: dict[str, int] = {}
    for seat in book.seats:
        if (first := lines.setdefault(seat.student.id, seat.line)) != seat.line:
            raise MrlabError(
                f"{name}, lines {first} and {seat.line}: both have the id "
                f"{printable(seat.student.id)}. Delete one of them."
            )
    return book


def _is_canvas(header: Row, below: list[Row]) -> bool:
    titles = set(map(simplify, header.cells))
    return "id" in titles and ("student" in titles or any(map(ASSIGNMENT.fullmatch, header.cells)))


def _canvas_column(sheet: Sheet, name: str, wanted: str | None) -> int:
    assignments = {
        index: match
        for index, title in enumerate(sheet.header.cells)
        if (match := ASSIGNMENT.fullmatch(title))
    }
    for part in (0, 1, 2):  # the whole title, its name, its number
        found = [i for i, m in assignments.items() if simplify(m[part]) == simplify(wanted or "?")]
        if len(found) == 1:
            return found[0]
    if not assignments:
        raise MrlabError(f"{name} has no assignment. Create it in Canvas, then export again.")
    raise _which_column(name, wanted, [match[0] for match in assignments.values()])


def _which_column(name: str, wanted: str | None, titles: list[str]) -> MrlabError:
    problem = f"has no single column named {wanted!r}" if wanted else "needs a column to fill"
    choices = "".join(f'\n  --column "{printable(title)}"' for title in titles if title)
    return MrlabError(f"{name} {problem}. Add one of:{choices}")


def _canvas_seats(sheet: Sheet, column: int, name: str) -> list[Seat]:
    own_id = sheet.column("ID")
    others = [sheet.column(title) for title in OTHER_IDS]
    names = [sheet.column(title) for title in ("Student", "FirstName", "LastName")]
    # "Points Possible" may be translated. It is the row with a number here and no id.
    possible = next(
        (row for row in sheet.rows if not row[own_id] and parse_number(row[column]) is not None),
        None,
    )
    if not possible:
        raise MrlabError(
            f"{name} has no Points Possible for {printable(sheet.header[column])}. "
            "Set the assignment's points in Canvas, and export again."
        )
    maximum, mark = _maximum(possible, column, name)
    seats = []
    for row in sheet.rows:
        number = re.sub(r"[.,]0{1,2}$|\D", "", row[own_id])  # as a spreadsheet may dress it
        if not row[own_id] or row.cells == sheet.header.cells:
            continue
        if not re.fullmatch(r"[\d.,'\s]+", row[own_id]):
            raise MrlabError(
                f"{name}, line {row.line}: {row[own_id]!r} is not a Canvas ID. Export the "
                "gradebook again, and use it without saving it from a spreadsheet."
            )
        full_name = " ".join(filter(None, (row[index] for index in names))) or row[0]
        seats.append(
            Seat(
                line=row.line,
                student=Student(id=number.lstrip("0"), name=full_name, system="canvas"),
                other_ids=tuple(row[index] for index in others),
                maximum=maximum,
                decimal_mark=mark,
                excused=row[column].upper() in {"EX", "EXCUSED"},
            )
        )
    return seats


def _participants(header: Row, below: list[Row]) -> int | None:
    """The column of Moodle's identifiers: the first, unless its English title says otherwise."""
    titles = list(map(simplify, header.cells))
    if "identifier" in titles:
        return titles.index("identifier")
    column = next(index for index, title in enumerate(titles) if title)
    found = [PARTICIPANT.fullmatch(row[column]) for row in below if any(row.cells)]
    words = {match and match[1] for match in found}
    is_one_word = len(words) == 1 and None not in words
    return column if is_one_word and sum(map(bool, titles)) >= 5 else None


def _is_moodle(header: Row, below: list[Row]) -> bool:
    return _participants(header, below) is not None


def _moodle_column(sheet: Sheet, name: str, wanted: str | None) -> int:
    column = sheet.column(wanted or "Grade")
    maximum = sheet.column("Maximum Grade")
    if column is None or (maximum is not None and column != sheet.column("Grade")):
        raise _which_column(name, wanted, sheet.header.cells if maximum is None else ["Grade"])
    return column


def _moodle_seats(sheet: Sheet, column: int, name: str) -> list[Seat]:
    identifier = _participants(sheet.header, sheet.rows)
    assert identifier is not None
    # In a translated worksheet, the columns are where they are in the English one.
    in_english = sheet.column("Identifier") is not None
    maximum_column = sheet.column("Maximum Grade") if in_english else column + 1
    full_name = sheet.column("Full name") if in_english else identifier + 1
    others = [sheet.column(title) for title in OTHER_IDS]
    seats = []
    for row in sheet.rows:
        if not (participant := PARTICIPANT.fullmatch(row[identifier])):
            continue
        maximum, mark = _maximum(row, maximum_column, name)
        status = row[sheet.column("Status")].lower() if in_english else ""
        email = next((cell for cell in row.cells[: identifier + 5] if "@" in cell), "")
        seats.append(
            Seat(
                line=row.line,
                student=Student(
                    id=participant[2], name=row[full_name], email=email, system="moodle"
                ),
                other_ids=tuple(row[index] for index in others),
                maximum=maximum,
                decimal_mark=mark,
                late=bool(re.search(r"\blate\b", status)) if status.startswith("submit") else None,
            )
        )
    return seats


def _maximum(row: Row, column: int | None, name: str) -> tuple[float, str]:
    text = row[column]
    if not (maximum := parse_number(text)):
        raise MrlabError(
            f"{name}, line {row.line}: the maximum grade is {text!r}, not a number above 0. "
            "Have the assignment graded in points, and export again."
        )
    return maximum, "," if text.rfind(",") > text.rfind(".") else "."
