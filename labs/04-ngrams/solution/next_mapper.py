"""Reads `ngram<TAB>count` lines. Writes each count twice: for its prefix's total, and its word."""

import sys

TOTAL = "*"  # no word, and sorts before every word

for line in sys.stdin:
    ngram, count = line.rstrip("\n").split("\t")
    prefix, _, word = ngram.rpartition(" ")
    print(f"{prefix}\t{TOTAL}\t{count}")
    print(f"{prefix}\t{word}\t{count}")
