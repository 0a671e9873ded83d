"""What Hadoop sorts and groups by. It sees only bytes, so each key travels behind its rank.

Two values have the same rank just when Python calls them equal, and ranks sort as Python sorts
the values. A rank's first letter puts those in order that Python cannot compare.
"""

import math
from datetime import date
from typing import Any

from mrlab.errors import MrlabError

TEXT = "s"  # the rank of printable text is this letter and the text
# Both marks sort before any character of a text, so that a prefix comes first.
END_OF_ALL, END_OF_ITEM = "\x1d", "\x1e"
ESCAPES = {code: f"\x1f{chr(0x40 + code)}" for code in range(0x20)}
MIRRORED = str.maketrans("0123456789abcdef", "fedcba9876543210")


def rank(value: Any) -> str:
    """For a value that `encode` accepts."""
    kind = type(value)
    if kind is str:
        return TEXT + (value if value.isprintable() else value.translate(ESCAPES))  # type: ignore[no-any-return]
    if kind is tuple:
        return _of_items("t", [rank(item) for item in value])
    if kind is int or kind is float or kind is bool:
        return _of_number(value)
    if value is None:
        return "A"
    if kind is bytes:
        return f"b{value.hex()}"
    if kind is date:
        return f"d{value}"
    if kind is list:
        return _of_items("u", [rank(item) for item in value])
    if kind is dict:
        return _of_items("v", sorted(map(rank, value.items())))
    if kind is set or kind is frozenset:
        return _of_items("w", sorted(map(rank, value)))
    # Python's == ignores a Counter's zeros beside another Counter, but not beside a dict.
    raise MrlabError(f"A {kind.__name__} cannot be a key or be sorted. Use dict(x).")


def directed_rank(value: object, descending: bool) -> str:
    """A rank in letters and digits alone, so that a dot can join two."""
    digits = rank(value).encode(errors="surrogatepass").hex()
    return _mirrored(digits) if descending else digits


def _of_items(letter: str, ranks: list[str]) -> str:
    return letter + END_OF_ITEM.join([*ranks, END_OF_ALL])


def _of_number(number: float) -> str:
    """Sign, binary exponent and binary digits, which are exact for an int and a float alike."""
    if not number:
        return "O"
    if type(number) is float and not math.isfinite(number):
        return "R" if math.isnan(number) else "Q" if number > 0 else "M"
    top, bottom = abs(number).as_integer_ratio()
    exponent = top.bit_length() - bottom.bit_length()
    digits = f"{exponent + (1 << 31):08x}" + f"{top << -top.bit_length() % 4:x}".rstrip("0")
    return f"P{digits}" if number > 0 else f"N{_mirrored(digits)}"


def _mirrored(digits: str) -> str:
    """The last letter outranks any digit, so that a prefix now comes last."""
    return digits.translate(MIRRORED) + "g"
