"""The `-k` options of KeyFieldBasedPartitioner and KeyFieldBasedComparator."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import repeat

SPEC = r"(\d+)(?:\.(\d+))?([nr]*)(?:,(\d+)(?:\.(\d+))?([nr]*))?"


@dataclass(frozen=True, kw_only=True)
class KeySpec:
    """-kFIRST_FIELD.FIRST_BYTE,LAST_FIELD.LAST_BYTE, counted from 1. A last 0 means "all"."""

    first_field: int = 1
    first_byte: int = 1
    last_field: int = 0
    last_byte: int = 0
    numeric: bool = False
    reverse: bool = False


def parse_specs(options: str) -> tuple[KeySpec, ...]:
    """Raises ValueError where Hadoop throws. Words that Hadoop does not know are passed over."""
    words = iter(options.split())
    specs, flags = [], ""
    for word in words:
        if word in ("-n", "-r", "-nr"):
            flags += word
        elif word.startswith("-k") and (text := word[2:] or next(words, "")):
            specs.append(_parse_spec(text))
    return tuple(
        spec
        if spec.numeric or spec.reverse
        else replace(spec, numeric="n" in flags, reverse="r" in flags)
        for spec in specs or [KeySpec()] * bool(options)
    )


def _parse_spec(text: str) -> KeySpec:
    found = re.fullmatch(SPEC, text, re.ASCII)
    if not found:
        raise ValueError(f"Invalid -k argument {text!r}. The form is -kF[.C][nr][,F[.C][nr]]")
    first_field, first_byte, flags, last_field, last_byte, more_flags = found.groups("")
    return KeySpec(
        first_field=int(first_field),
        first_byte=int(first_byte or 1),
        last_field=int(last_field or 0),
        last_byte=int(last_byte or 0),
        numeric="n" in flags + more_flags,
        reverse="r" in flags + more_flags,
    )


def cut(key: bytes, spec: KeySpec, separator: bytes) -> bytes | None:
    """The part of the key that the spec names, or None if the key is too short to have it."""
    lengths, start = [], 0
    while (end := key.find(separator, start)) >= 0:
        lengths.append(end - start)
        start = end + 1  # Hadoop steps one byte, however long the separator is
    lengths.append(len(key) - start)

    def offset(field: int) -> int:
        return sum(length + len(separator) for length in lengths[: max(field - 1, 0)])

    start, end = offset(spec.first_field) + spec.first_byte - 1, len(key)
    if spec.first_field > len(lengths) or not 0 <= start < len(key):
        return None
    if 0 < spec.last_field <= len(lengths):
        end = offset(spec.last_field) + (spec.last_byte or lengths[spec.last_field - 1])
    return key[start:end]


def cut_all(keys: list[bytes], spec: KeySpec, separator: bytes) -> Sequence[bytes | None]:
    """`cut` for many keys. Whole fields of keys that are alike take no step per key in Python."""
    if keys and len(separator) == 1 and (spec.first_byte, spec.last_byte) == (1, 0):
        widths = set(map(bytes.count, keys, repeat(separator)))
        width = widths.pop() + 1
        first, last = spec.first_field, min(spec.last_field or width, width)
        if not widths and 1 <= first <= last:
            fields = separator.join(keys).split(separator)
            columns = [fields[number::width] for number in range(first - 1, last)]
            if first < width or all(columns[0]):  # an empty last field is a missing one
                if len(columns) == 1:
                    return columns[0]
                return list(map(separator.join, zip(*columns, strict=True)))
    return [cut(key, spec, separator) for key in keys]
