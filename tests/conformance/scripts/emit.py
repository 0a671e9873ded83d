"""Writes each line as the bytes that its escapes spell. With `stderr`, it writes them there."""

import sys

stream = sys.stderr if "stderr" in sys.argv else sys.stdout
for line in sys.stdin:
    stream.buffer.write(line.removesuffix("\n").encode().decode("unicode_escape").encode("latin-1"))
