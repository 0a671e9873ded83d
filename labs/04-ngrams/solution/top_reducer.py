"""Reads `count<TAB>ngram` lines, highest count first. Writes `ngram<TAB>count` for the first K."""

import os
import sys

K = int(os.environ["K"])

# No break: Hadoop fails a task that does not read all its input.
for rank, line in enumerate(sys.stdin, start=1):
    if rank <= K:
        count, ngram, _ = line.split("\t")  # the _ is the empty value, after the key's last tab
        print(f"{ngram}\t{count}")
