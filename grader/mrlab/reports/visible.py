"""Users' text made safe to show, and its invisible characters made visible."""

import re

MARKS = {"\t": "⇥", "\r": "␍"}


def harmless(text: str) -> str:
    """Without the control characters by which text could command a terminal."""
    if text.isprintable():
        return text
    return "".join(
        char if char.isprintable() or char == "\n" else MARKS.get(char) or ascii(char)[1:-1]
        for char in text
    )


def visible(line: str) -> str:
    """A line of data. A space is marked wherever one could overlook it."""
    doubtful = r"(?:^|(?<=\t)) +| +(?=\t|$)| {2,}"
    return harmless(re.sub(doubtful, lambda run: "␣" * len(run[0]), line)) or "(empty line)"


def exhibit_lines(label: str, lines: tuple[str, ...]) -> list[str]:
    """A traceback keeps its indentation; all else is data."""
    return list(map(harmless if label == "stderr" else visible, lines)) or ["(nothing)"]
