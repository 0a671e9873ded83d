"""What many tests share."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LABS = ROOT / "labs"
DATA = ROOT.parent / "shared" / "data"


def mrlab(*arguments, cwd=None, env=None, input=None, timeout=300):
    """Runs the command as a user would. `env` adds to the environment."""
    return subprocess.run(
        [sys.executable, "-P", "-m", "mrlab", *map(str, arguments)],
        cwd=cwd,
        env=os.environ | (env or {}),
        input=input or "",
        capture_output=True,
        text=True,
        timeout=timeout,
    )
