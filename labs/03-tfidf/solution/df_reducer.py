"""Reads `word<TAB>doc<TAB>tf` lines, sorted by word. Writes each again, with the word's df."""

import sys
from itertools import groupby

rows = (line.rstrip("\n").split("\t") for line in sys.stdin)
for word, group in groupby(rows, key=lambda row: row[0]):
    # The first row needs a number that only the last one settles, so one word's rows are kept.
    held = list(group)
    df = len(held)
    for _, doc, tf in held:
        print(f"{word}\t{doc}\t{tf}\t{df}")
