"""Sorts rows by columns, a few bytes at a time, looking further only at rows that still tie."""

import numpy as np

from mrlab.engines.local.packed.spans import FEW, Array, Spans

MOST_DIGITS = 18  # fit into 64 bits


class Sorter:
    def __init__(self, count: int) -> None:
        self._rows = np.arange(count)  # in their order so far
        self._breaks = np.zeros(count + 1, bool)  # whether a place differs from the one before
        self._breaks[[0, -1]] = True

    def result(self) -> Array:
        """The rows in order. Those that tie are in their old order."""
        places = self._ties()
        keys = np.cumsum(self._breaks[places]) << 32 | self._rows[places]
        self._rows[places] = np.sort(keys) & 0xFFFFFFFF
        return self._rows

    def by_integers(self, numbers: Array, *, reverse: bool) -> None:
        numbers = numbers.astype(np.int64)
        numbers = (numbers.max() - numbers if reverse else numbers - numbers.min()).view(np.uint64)
        unused = int(numbers.max()).bit_length()
        while unused and len(places := self._ties()):
            groups, room = self._groups(places)
            bits = min(unused, room)
            unused -= bits
            digits = numbers[self._rows[places]] >> unused & (1 << bits) - 1
            self._arrange(places, groups << bits | digits)

    def by_bytes(self, spans: Spans, *, reverse: bool) -> None:
        places, depth = self._ties(), 0
        while len(places) > FEW:
            groups, room = self._groups(places)
            rows, width = self._rows[places], (room - 4) // 8
            # The last 4 bits tell "a" from "a\0", and whether a span goes on.
            left = np.minimum(spans.lengths[rows] - depth, width + 1)
            keys = spans.words(rows, depth, left) >> 64 - 8 * width << 4 | left.view(np.uint64)
            if reverse:
                keys ^= (1 << 8 * width + 4) - 1
            keys = self._arrange(places, groups << 8 * width + 4 | keys)
            goes_on = keys & 15 == (width + 1) ^ 15 * reverse
            places = places[goes_on & ~(self._breaks[places] & self._breaks[places + 1])]
            depth += width
        if len(places):
            texts = spans.texts(self._rows[places])
            ranks = {text: rank for rank, text in enumerate(sorted(set(texts), reverse=reverse))}
            keys = np.array([ranks[text] for text in texts], np.uint64)
            self._arrange(places, self._groups(places)[0] << 32 | keys)

    def _ties(self) -> Array:
        return np.flatnonzero(~(self._breaks[:-1] & self._breaks[1:]))

    def _groups(self, places: Array) -> tuple[Array, int]:
        """A number for each stretch of ties, and how many of 64 bits that leaves."""
        groups = np.cumsum(self._breaks[places], dtype=np.uint64)
        return groups, 64 - int(groups[-1]).bit_length()

    def _arrange(self, places: Array, keys: Array) -> Array:
        order = np.argsort(keys)
        keys = keys[order]
        self._rows[places] = self._rows[places[order]]
        self._breaks[places[1:]] = keys[1:] != keys[:-1]
        return keys


def decimal_columns(spans: Spans) -> list[Array] | None:
    """Integers that sort as `rank_of_number` does. None unless all are plain, such as -12.50."""
    width, count = int(spans.lengths.max()), len(spans.starts)
    if width > 2 * MOST_DIGITS:
        return None
    first = spans.data[spans.starts]
    minus = (first == ord("-")) & (spans.lengths > 0)
    whole, fraction = np.zeros(count, np.int64), np.zeros(count, np.int64)
    places, past_point = np.zeros(count, np.int8), np.zeros(count, bool)
    for offset in range(width):
        byte = spans.data.take(spans.starts + offset, mode="clip")
        inside = spans.lengths > offset
        if offset == 0:
            inside &= ~minus
        digit, point = byte - np.uint8(ord("0")), inside & (byte == ord(".")) & ~past_point
        inside &= ~point
        if (inside & (digit > 9)).any():
            return None
        past_point |= point
        if (in_whole := inside & ~past_point).any():
            if offset >= MOST_DIGITS:
                return None
            whole = np.where(in_whole, whole * 10 + digit, whole)
        if (in_fraction := inside & past_point).any():
            fraction = np.where(in_fraction, fraction * 10 + digit, fraction)
            places += in_fraction
    if (most_places := int(places.max())) > MOST_DIGITS:
        return None
    fraction *= (10 ** np.arange(most_places, -1, -1))[places]
    padded = (first == ord("0")) & (whole > 0) & (fraction == 0)  # 007 < 7
    rest = np.where(minus, -2, 2) * fraction - padded
    return [np.where(minus, -whole, whole), rest]
