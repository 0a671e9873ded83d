import sys
from itertools import groupby

rows = (line.rstrip("\n").rpartition("\t") for line in sys.stdin)
for key, group in groupby(rows, lambda row: row[0]):
    print(key, sum(int(row[2]) for row in group), sep="\t")
