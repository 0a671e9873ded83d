"""Reads `target<TAB>n` lines, sorted by target. Writes `target<TAB>pages`, once for each."""

import sys

for line in sys.stdin:
    target, _, count = line.rstrip("\n").partition("\t")
    # TODO: add up the counts of one target, and print its total when the target is finished.
    print(f"{target}\t{count}")
