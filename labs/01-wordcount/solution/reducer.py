"""Reads `word<TAB>n` lines, sorted by word. Writes `word<TAB>total`, once for each word."""

import sys

current, total = None, 0
for line in sys.stdin:
    word, count = line.split("\t")
    if word != current:
        if current is not None:
            print(f"{current}\t{total}")
        current, total = word, 0
    total += int(count)

# No new word follows the last one. There is none at all if this reducer got no input.
if current is not None:
    print(f"{current}\t{total}")
