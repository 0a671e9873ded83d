"""Reads `word<TAB>n` lines, sorted by word. Writes `word<TAB>total`, once for each word."""

import sys
from itertools import groupby
from operator import itemgetter


def main() -> None:
    rows = (line.split("\t") for line in sys.stdin)
    # groupby hands out one word's rows at a time, and keeps none of them.
    for word, group in groupby(rows, key=itemgetter(0)):
        total = sum(int(count) for _, count in group)
        print(f"{word}\t{total}")


if __name__ == "__main__":
    main()
