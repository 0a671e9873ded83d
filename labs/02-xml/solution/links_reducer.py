"""Reads `target<TAB>n` lines, sorted by target. Writes `target<TAB>pages`, once for each."""

import sys
from itertools import groupby

rows = (line.split("\t") for line in sys.stdin)
for target, group in groupby(rows, key=lambda row: row[0]):
    pages = sum(int(n) for _, n in group)
    print(f"{target}\t{pages}")
