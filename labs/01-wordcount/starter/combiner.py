"""Reads one mapper's `word<TAB>n` lines, sorted by word. Writes fewer lines of the same form."""

import sys

for line in sys.stdin:
    # TODO: merge the lines of one word into one. Keep the words in the order in which they came.
    print(line, end="")
