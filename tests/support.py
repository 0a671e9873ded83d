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


def start_mrlab(*arguments, **options):
    """As `mrlab`, but it returns at once, and stderr goes with stdout."""
    command = [sys.executable, "-uPm", "mrlab", *map(str, arguments)]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options
    )
