"""Compares a job's rows with the expected ones. The site runs this module in a browser."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

type Row = tuple[str, ...]

TOLERANCE = 1e-6
NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")


@dataclass(frozen=True)
class Difference:
    """Both are empty if only the order is wrong."""

    missing: tuple[Row, ...]
    extra: tuple[Row, ...]


@dataclass(frozen=True)
class Layout:
    columns: tuple[str, ...]
    numbers: tuple[str, ...] = ()  # the columns that are compared to within TOLERANCE
    ordered: bool = False

    def rows(self, output: bytes) -> list[Row]:
        lines = output.decode(errors="backslashreplace").split("\n")
        rows = [tuple(line.split("\t")) for line in (lines if lines[-1] else lines[:-1])]
        if b"\t\n" not in output + b"\n":
            return rows
        # Hadoop adds a tab after a row that is all key.
        width = len(self.columns)
        return [row[:width] if row[width:] == ("",) else row for row in rows]

    def compare(self, expected: Sequence[Row], actual: Sequence[Row]) -> Difference | None:
        if len(expected) == len(actual) and all(map(self.same, expected, actual, strict=True)):
            return None
        wanted, written = Counter(expected), Counter(actual)
        unmatched: defaultdict[Row, list[Row]] = defaultdict(list)
        for row in (written - wanted).elements():
            unmatched[self._exact_part(row)].append(row)
        missing = []
        for row in (wanted - written).elements():
            candidates = unmatched[self._exact_part(row)]
            if (match := next((c for c in candidates if self.same(row, c)), None)) is None:
                missing.append(row)
            else:
                candidates.remove(match)
        extra = tuple(row for rows in unmatched.values() for row in rows)
        return Difference(tuple(missing), extra) if missing or extra or self.ordered else None

    def same(self, expected: Row, actual: Row) -> bool:
        return expected == actual or (
            len(expected) == len(actual)
            and all(
                wanted == written or (column in self.numbers and is_close(wanted, written))
                for column, wanted, written in zip(self.columns, expected, actual, strict=True)
            )
        )

    def _exact_part(self, row: Row) -> Row:
        fields = zip(self.columns, row, strict=False)
        return tuple(field for column, field in fields if column not in self.numbers)


def number(text: str) -> float | None:
    return float(text) if NUMBER.fullmatch(text) else None


def is_close(expected: str, actual: str) -> bool:
    written = number(actual)
    # The slack keeps a difference of exactly TOLERANCE from failing by a rounding error.
    return written is not None and abs(float(expected) - written) <= TOLERANCE * 1.0001


def as_rows(rows: Iterable[Iterable[object]]) -> list[Row]:
    """A reference's rows, as text."""
    return [tuple(map(str, row)) for row in rows]
