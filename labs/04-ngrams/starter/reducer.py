"""Reads mapper.py's rows, sorted by key. Writes `ngram<TAB>count`, once for each n-gram."""

import sys

for line in sys.stdin:
    key, _, count = line.rstrip("\n").partition("\t")
    # TODO: add up the counts of each key. You have written this script before.
