"""Reads `word<TAB>doc<TAB>n` lines, sorted by word and document. Writes `word<TAB>doc<TAB>tf`."""

import sys
from itertools import groupby

rows = (line.split("\t") for line in sys.stdin)
for (word, doc), group in groupby(rows, key=lambda row: row[:2]):
    tf = sum(int(n) for _, _, n in group)
    print(f"{word}\t{doc}\t{tf}")
