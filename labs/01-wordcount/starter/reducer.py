"""Reads `word<TAB>n` lines, sorted by word. Writes `word<TAB>total`, once for each word."""

import sys

for line in sys.stdin:
    word, _, count = line.rstrip("\n").partition("\t")
    # TODO: add up the counts of one word, and print its total when the word is finished.
    # Remember one word at a time: the input may be far larger than memory.
    print(f"{word}\t{count}")
