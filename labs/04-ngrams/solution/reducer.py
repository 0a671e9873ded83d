"""Reads `key<TAB>n` lines, sorted by key. Writes `key<TAB>total`, as in word count."""

import sys
from itertools import groupby

rows = (line.split("\t") for line in sys.stdin)
for key, group in groupby(rows, key=lambda row: row[0]):
    total = sum(int(n) for _, n in group)
    print(f"{key}\t{total}")
