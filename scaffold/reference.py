"""The right answers, worked out in memory. Students can read this, so it is no MapReduce job."""

import re
from collections.abc import Mapping

READING = re.compile(r"\s*(\S+)\s+(-?\d+)\s*")


def highest(texts: Mapping[str, str], parameters: Mapping[str, int]) -> list[tuple[str, int]]:
    """Each input file's text in, the step's rows out."""
    lines = "\n".join(texts.values()).split("\n")
    readings = [(found[1], int(found[2])) for found in map(READING.fullmatch, lines) if found]
    return list(dict(sorted(readings)).items())
