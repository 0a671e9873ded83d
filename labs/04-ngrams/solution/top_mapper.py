"""Reads `ngram<TAB>count` lines. Writes `count<TAB>ngram`, the order to sort by."""

import sys

for line in sys.stdin:
    ngram, count = line.rstrip("\n").split("\t")
    print(f"{count}\t{ngram}")
