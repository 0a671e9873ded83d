"""Writes its arguments, and the content of each one that names a file."""

import sys
from pathlib import Path

sys.stdin.read()
for word in sys.argv[1:]:
    print(repr(word), repr(Path(word).read_text()) if Path(word).is_file() else "-", sep="\t")
