"""CSV files as spreadsheets and course systems save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from mrlab.course.text import decode
from mrlab.errors import MrlabError
from mrlab.reports.visible import harmless

SHEET_BYTES = 64 << 20
SEPARATORS = ",;\t|"
TITLE_ROWS = 20


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]  # without the spaces around them
    text: str  # exactly as in the file

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    separator: str
    header: Row
    rows: list[Row]

    def column(self, *titles: str) -> int | None:
        present = [simplify(title) for title in self.header.cells]
        return next((present.index(t) for t in map(simplify, titles) if t in present), None)

    def with_cell(self, row: Row, column: int, value: str) -> str:
        """The row's text with one cell changed, and every other character as it was."""
        cell = rf'(?: *+"(?:[^"]++|"")*+")?[^{self.separator}\r\n]*+'
        body = row.text.rstrip("\r\n")
        text = body + self.separator * (column + 1 - len(row.cells)) + row.text[len(body) :]
        before = rf"(?:{cell}{re.escape(self.separator)}){{{column}}}"
        match = re.match(rf"{before}({cell})", text)
        assert match
        if self.separator in value or match[1].startswith('"'):
            value = f'"{value}"'
        return text[: match.start(1)] + value + text[match.end(1) :]


def simplify(title: str) -> str:
    return " ".join(title.casefold().replace("_", " ").split())


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(SHEET_BYTES + 1)
    except OSError as error:
        raise MrlabError(f"{path} cannot be read: {error.strerror}.") from None
    if len(content) > SHEET_BYTES:
        raise MrlabError(f"{path} is larger than {SHEET_BYTES >> 20} MB. Export fewer columns.")
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise MrlabError(f"{path} is a workbook or a zip. Save it as CSV.")
    return content


def parse(content: bytes, name: str, is_header: Callable[[Row, list[Row]], bool]) -> Sheet | None:
    """`is_header` sees a row and those below it. The header decides what the separator is."""
    text = decode(content, name)
    csv.field_size_limit(SHEET_BYTES)  # Moodle puts a student's whole online text in one cell
    for separator in sorted(SEPARATORS, key=text[:4096].count, reverse=True):
        rows = list(_rows(text, separator))
        filled = [index for index, row in enumerate(rows) if any(row.cells)]
        for index in filled[:TITLE_ROWS]:
            if is_header(rows[index], rows[index + 1 :]):
                sheet = Sheet(separator, rows[index], rows[index + 1 :])
                _check_quotes(sheet, name)
                return sheet
    return None


def _rows(text: str, separator: str) -> Iterator[Row]:
    lines = io.StringIO(text, newline="").readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 0
    for cells in reader:
        cells = [cell.strip() for cell in cells]
        yield Row(start + 1, cells, "".join(lines[start : reader.line_num]))
        start = reader.line_num


def _check_quotes(sheet: Sheet, name: str) -> None:
    """A quote that is never closed swallows the rows below it."""
    for row in sheet.rows:
        if "\n" in row.text.strip().replace("\r", "\n") and row.text.count('"') % 2:
            raise MrlabError(f"{name}, line {row.line}: a quote is never closed. Close it.")


def parse_number(text: str) -> float | None:
    """Reads 7.5, 7,5 and 1,000.00. No score has the digits that would make 1,000 ambiguous."""
    text = re.sub(r"\s", "", unicodedata.normalize("NFKC", text)).removeprefix("+")
    if re.fullmatch(r"[1-9]\d{0,2}([.,])\d{3}(?!\1)[.,]\d+", text):
        text = re.sub(r"[.,]", "", text, count=1)
    elif re.fullmatch(r"[1-9]\d{0,2},000", text):
        return None
    if not re.fullmatch(r"(\d{1,9}([.,]\d*)?|[.,]\d+)([eE][+-]?0?\d)?", text):
        return None
    return float(text.replace(",", "."))


def points(value: float | None) -> str:
    return "" if value is None else f"{value:.2f}".rstrip("0").rstrip(".")


def printable(text: str) -> str:
    """One line that cannot move a terminal's cursor or turn the writing direction."""
    return harmless(text).replace("\n", "\\n")


def inert(text: str) -> str:
    """Text that a spreadsheet does not run, even if it splits cells at semicolons."""
    return re.sub(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])", r"\1'", printable(text))
