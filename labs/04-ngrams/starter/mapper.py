"""Reads one paragraph a line. Writes what reducer.py needs to count each run of N words."""

import re
import sys

WORD = re.compile(r"[^\W\d_]+")  # a run of letters, of any alphabet
# TODO: read N from the environment variable of that name.

for line in sys.stdin:
    words = WORD.findall(line.lower())
    # TODO: print a row for each N words in a row, joined by single spaces.
