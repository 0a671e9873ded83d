"""Reads each document's rows, best first. Writes `doc<TAB>rank<TAB>word<TAB>score` for K."""

import os
import sys
from itertools import groupby, islice

K = int(os.environ["K"])

rows = (line.rstrip("\n").split("\t") for line in sys.stdin)
for doc, group in groupby(rows, key=lambda row: row[0]):
    # groupby reads past the rest of the group. The _ is the empty value, after the key's last tab.
    for rank, (_, score, word, _) in enumerate(islice(group, K), start=1):
        print(f"{doc}\t{rank}\t{word}\t{score}")
