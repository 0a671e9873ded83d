"""Reads `word<TAB>doc<TAB>tf<TAB>df` lines. Writes `word<TAB>doc<TAB>score`. No reducer follows."""

import sys

# TODO: read the number of documents from the environment variable N_DOCS.

for line in sys.stdin:
    word, doc, tf, df = line.rstrip("\n").split("\t")
    # TODO: print the word, the document and the score, tf * ln(N_DOCS / df).
