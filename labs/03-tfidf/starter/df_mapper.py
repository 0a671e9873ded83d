"""Reads `word<TAB>doc<TAB>tf` lines, in any order. Writes what df_reducer.py needs."""

import sys

for line in sys.stdin:
    word, doc, tf = line.rstrip("\n").split("\t")
    # TODO: print a row, with a key that brings together all that a word's df depends on.
