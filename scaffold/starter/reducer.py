"""Reads `station<TAB>reading` lines, sorted by station. Writes `station<TAB>highest`."""

import sys

for line in sys.stdin:
    # TODO: print one line for each station, with its highest reading.
    print(line, end="")
