"""Reads `ngram<TAB>count` lines, in any order. Writes what next_reducer.py needs."""

import sys

for line in sys.stdin:
    ngram, count = line.rstrip("\n").split("\t")
    # TODO: cut the n-gram into its prefix and its last word, and print one row or more.
