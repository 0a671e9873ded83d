"""Reads `word<TAB>doc<TAB>score` lines, in any order. Writes what keywords_reducer.py needs."""

import sys

for line in sys.stdin:
    word, doc, score = line.rstrip("\n").split("\t")
    # TODO: print the fields in the order in which Hadoop should sort by them.
    # A score may have an exponent, as in 1e-05.
