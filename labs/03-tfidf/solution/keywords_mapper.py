"""Reads `word<TAB>doc<TAB>score` lines. Writes `doc<TAB>score<TAB>word`, the order to sort by."""

import sys

for line in sys.stdin:
    word, doc, score = line.split("\t")
    # A fixed number of decimals, since Hadoop's comparator would take 1e-05 for 1.
    print(f"{doc}\t{float(score):.9f}\t{word}")
