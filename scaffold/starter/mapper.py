"""Reads `station reading` lines. Writes `station<TAB>reading`."""

import sys

for line in sys.stdin:
    # TODO: split the line. If it is a name and a whole number, print them with a tab between.
    print(line, end="")
