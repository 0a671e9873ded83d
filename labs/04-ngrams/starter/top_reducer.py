"""The job's one reducer. Writes `ngram<TAB>count` for the K commonest, highest count first."""

import os
import sys

K = int(os.environ["K"])

for line in sys.stdin:
    fields = line.rstrip("\n").split("\t")
    # TODO: print the best K rows. Of equal counts, the n-gram that sorts first wins.
    # You may hold K rows, but not the whole input.
