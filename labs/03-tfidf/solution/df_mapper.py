"""Reads `word<TAB>doc<TAB>tf` lines, and passes them on: the word is the key already."""

import sys

for line in sys.stdin:
    print(line, end="")
