"""Reads `station<TAB>reading` lines, sorted by station. Writes `station<TAB>highest`."""

import sys
from itertools import groupby

rows = (line.split("\t") for line in sys.stdin)
for station, group in groupby(rows, key=lambda row: row[0]):
    print(station, max(int(reading) for _, reading in group), sep="\t")
