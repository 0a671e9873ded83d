"""Reads one mapper's `word<TAB>n` lines, sorted by word. Writes one such line for each word.

Adding gives the same total early or late, once or often, so this is the reducer's job over again.
Here `groupby` finds where a word ends.
"""

import sys
from itertools import groupby

rows = (line.split("\t") for line in sys.stdin)
for word, group in groupby(rows, key=lambda row: row[0]):
    total = sum(int(count) for _, count in group)
    print(f"{word}\t{total}")
