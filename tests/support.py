"""What many tests share."""

import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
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


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    """Under a path, as a course's page on a department's server is."""
    handler = partial(Quiet, directory=folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        server.shutdown()
