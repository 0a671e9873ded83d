"""Reads each prefix's rows, those for its total first. Writes `prefix<TAB>word<TAB>probability`.

The total is complete before the first word arrives, so one number is all there is to remember.
"""

import sys
from itertools import groupby

TOTAL = "*"

rows = (line.split("\t") for line in sys.stdin)
for prefix, group in groupby(rows, key=lambda row: row[0]):
    total = 0
    for _, word, count in group:
        if word == TOTAL:
            total += int(count)
        else:
            print(f"{prefix}\t{word}\t{int(count) / total}")
