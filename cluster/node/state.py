"""What the daemons' parent tells the health check."""

import json
import os
from pathlib import Path

# In memory, so that it never outlives the container's processes.
FILE = Path("/dev/shm/daemons.json")

type Statuses = dict[str, int | None]  # each daemon's exit status; None while it runs


def write(statuses: Statuses) -> None:
    draft = FILE.with_suffix(f".{os.getpid()}")
    draft.write_text(json.dumps(statuses))
    draft.replace(FILE)


def read() -> Statuses:
    return json.loads(FILE.read_text()) if FILE.exists() else {}
