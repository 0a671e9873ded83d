"""The identity reducer: writes each line as it came. Hadoop has sorted them by title."""

import sys

for line in sys.stdin:
    # TODO: this shows the line, with its tab and its line end, on stderr. Write it out instead.
    print(repr(line), file=sys.stderr)
