"""Reads lines of one document. Writes `word<TAB>doc<TAB>1` for each word."""

import os
import re
import sys

WORD = re.compile(r"[^\W\d_]+")  # a run of letters, of any alphabet

# The path looks like a URL, but nothing in it is encoded, so it must not be parsed as one.
doc = os.environ["mapreduce_map_input_file"].rpartition("/")[2]

for line in sys.stdin:
    for word in WORD.findall(line.lower()):
        print(f"{word}\t{doc}\t1")
