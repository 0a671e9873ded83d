"""Reads lines of one document. Writes what tf_reducer.py needs to count each word in it."""

import os
import re
import sys

WORD = re.compile(r"[^\W\d_]+")  # a run of letters, of any alphabet

path = os.environ["mapreduce_map_input_file"]  # such as hdfs://host:9000/books/moon.txt
# TODO: take the document's name, moon.txt, from the path.

for line in sys.stdin:
    words = WORD.findall(line.lower())
    # TODO: print a row for each word.
