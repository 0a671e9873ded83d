"""Reads lines of text. Writes `word<TAB>1` for each word."""

import re
import sys

WORD = re.compile(r"[^\W\d_]+")  # a run of letters, of any alphabet

for line in sys.stdin:
    for word in WORD.findall(line.lower()):
        print(f"{word}\t1")
