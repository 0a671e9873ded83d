"""Reads lines of text. Writes `word<TAB>1` for each word."""

import re
import sys

WORD = re.compile(r"[^\W\d_]+")  # a run of letters, of any alphabet

for line in sys.stdin:
    # TODO: lower-case the line and find its words. For each, print the word, a tab and 1.
    print(line, end="")
