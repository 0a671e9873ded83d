"""Builds classes of submissions, as students and course systems would."""

import csv
import io
import subprocess
import zipfile

from mrlab.classroom.isolation import RESULTS_LABEL, label_of
from support import LABS

WORDCOUNT = LABS / "01-wordcount"
RUNAWAYS = {
    "spins": "while True: pass",
    "sleeps": "import time\ntime.sleep(9999)",
    "forks": "import os, time\nfor _ in range(1000):\n if not os.fork(): break\ntime.sleep(9999)",
    "floods": "while True: print('x' * 999)",
    "hoards": "x = []\nwhile True: x.append(b'x' * 9999999)",
    "fills": "for n in range(9999): open(f'/tmp/{n}', 'wb').write(bytes(1 << 20))",
}
LOSES_LAST_KEY = """\
import sys

current, total = None, 0
for line in sys.stdin:
    word, count = line.split("\\t")
    if word != current:
        if current is not None:
            print(f"{current}\\t{total}")
        current, total = word, 0
    total += int(count)
"""


def scripts_in(folder):
    return {path.name: path.read_bytes() for path in sorted(folder.glob("*.py"))}


def solution(**changed):
    """The first lab's solution; `mapper="..."` replaces mapper.py."""
    replaced = {f"{name}.py": code.encode() for name, code in changed.items()}
    return scripts_in(WORDCOUNT / "solution") | replaced


def inside(prefix, files):
    return {prefix + name: content for name, content in files.items()}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def write(path, files):
    """A zip if the path says so, else a folder."""
    if path.suffix == ".zip":
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(zipped(files))
        return path
    path.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def containers(out):
    """Those that serve this folder of results, running or not."""
    command = ["docker", "ps", "-aq", "--filter", f"label={RESULTS_LABEL}={label_of(out)}"]
    return subprocess.check_output(command, text=True).split()


def grades(out):
    with (out / "grades.csv").open(newline="", encoding="utf-8-sig") as file:
        return {row["student"]: row for row in csv.DictReader(file)}
