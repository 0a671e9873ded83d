"""Reads `ngram<TAB>count` lines, in any order. Writes what top_reducer.py needs."""

import sys

for line in sys.stdin:
    ngram, count = line.rstrip("\n").split("\t")
    # TODO: print the fields in the order in which Hadoop should sort by them.
