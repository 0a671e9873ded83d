"""Reads tf_mapper.py's rows, sorted by key. Writes `word<TAB>doc<TAB>tf`, once for each pair."""

import sys

for line in sys.stdin:
    fields = line.rstrip("\n").split("\t")
    # TODO: add up the counts of one word in one document, and print the total when it is finished.
