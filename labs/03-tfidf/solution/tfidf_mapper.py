"""Reads `word<TAB>doc<TAB>tf<TAB>df` lines. Writes `word<TAB>doc<TAB>score`."""

import math
import os
import sys

N_DOCS = int(os.environ["N_DOCS"])

for line in sys.stdin:
    word, doc, tf, df = line.split("\t")
    score = int(tf) * math.log(N_DOCS / int(df))
    print(f"{word}\t{doc}\t{score}")
