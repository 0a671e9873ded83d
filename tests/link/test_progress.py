import os
import pty
import subprocess
import sys
from contextlib import suppress

PROGRAM = """
from mrlab import link
with link.connect() as hadoop:
    hadoop.export("in", {"a": 1})
    hadoop.mapreduce("in", "out")
"""


def test_a_terminal_shows_a_bar(tmp_path):
    screen, terminal = pty.openpty()
    env, shown = {"TERM": "xterm", "COLUMNS": "100"}, b""
    with subprocess.Popen([sys.executable, "-c", PROGRAM], cwd=tmp_path, env=env, stderr=terminal):
        os.close(terminal)
        with os.fdopen(screen, "rb", 0) as file, suppress(OSError):  # Linux ends it with an error
            while piece := file.read(4096):
                shown += piece
    assert b"Running out" in shown
    assert b"map 100%  reduce 100%" in shown
