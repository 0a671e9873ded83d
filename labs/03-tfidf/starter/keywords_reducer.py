"""Writes `doc<TAB>rank<TAB>word<TAB>score` for each document's best K words, ranked from 1."""

import os
import sys

K = int(os.environ["K"])

for line in sys.stdin:
    fields = line.rstrip("\n").split("\t")
    # TODO: print the best K rows of each document. Of equal scores, the word that sorts first wins.
