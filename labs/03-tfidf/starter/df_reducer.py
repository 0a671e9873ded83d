"""Reads df_mapper.py's rows, sorted by key. Writes `word<TAB>doc<TAB>tf<TAB>df` for each."""

import sys

for line in sys.stdin:
    fields = line.rstrip("\n").split("\t")
    # TODO: count the documents of one word, and print each of its rows with that number.
    # You may hold one word's rows, but not the whole input.
