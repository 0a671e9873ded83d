"""leave.py STATUS [LINES]: reads so many lines, or all, then writes, counts and exits."""

import sys
from itertools import islice

lines = list(islice(sys.stdin, int(sys.argv[2]) if sys.argv[2:] else None))
print("read", len(lines), sep="\t")
print("reporter:counter:scripts,left,1", file=sys.stderr)
sys.exit(int(sys.argv[1]))
