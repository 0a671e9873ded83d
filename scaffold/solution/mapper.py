"""Reads `station reading` lines. Writes `station<TAB>reading`."""

import sys

for line in sys.stdin:
    fields = line.split()
    if len(fields) == 2 and fields[1].removeprefix("-").isdecimal():
        print(*fields, sep="\t")
