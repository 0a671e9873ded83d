"""Writes one line with its task's split and all that it read."""

import os
import sys

name = os.environ.get("mapreduce_map_input_file", "").rpartition("/")[2]
split = [os.environ.get(f"mapreduce_map_input_{fact}") for fact in ("start", "length")]
print(ascii(name), *split, repr(sys.stdin.buffer.read()), sep="\t")
