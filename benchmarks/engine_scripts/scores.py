#!/usr/bin/env python3
import math
import sys
from itertools import groupby

DOCUMENTS = 1000

for word, group in groupby(map(str.split, sys.stdin), lambda row: row[0]):
    rows = list(group)
    for _, document, count in rows:
        print(f"{word}\t{document}\t{int(count) * math.log(DOCUMENTS / len(rows)):.6f}")
