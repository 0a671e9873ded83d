"""Reads next_mapper.py's rows, sorted by key. Writes `prefix<TAB>word<TAB>probability`."""

import sys

for line in sys.stdin:
    fields = line.rstrip("\n").split("\t")
    # TODO: print each n-gram's count, divided by the total count of its prefix.
    # You may hold one prefix's rows, but not the whole input.
