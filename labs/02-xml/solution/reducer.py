"""The identity reducer: writes each line as it came. Hadoop has sorted them by title."""

import sys

for line in sys.stdin:
    print(line, end="")
