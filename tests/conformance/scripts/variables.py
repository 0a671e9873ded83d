"""Passes its input on, and writes the variables that its arguments name."""

import os
import re
import sys

sys.stdout.write(sys.stdin.read())
for name in sys.argv[1:]:
    value = re.sub(r"\d{13}_\d{4}", "JOB", os.environ.get(name, "(unset)"))
    print(f"{name}={value}")
