"""Reads one paragraph a line. Writes `ngram<TAB>1` for each run of N words in it."""

import os
import re
import sys

WORD = re.compile(r"[^\W\d_]+")  # a run of letters, of any alphabet
N = int(os.environ["N"])

for line in sys.stdin:
    words = WORD.findall(line.lower())
    # A paragraph of fewer than N words makes the range empty.
    for start in range(len(words) - N + 1):
        ngram = " ".join(words[start : start + N])
        print(f"{ngram}\t1")
