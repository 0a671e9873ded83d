"""An instructor's course, and students who install its handouts."""

import io
import os
import subprocess
import sys
import sysconfig
import zipfile
from dataclasses import dataclass
from pathlib import Path

from support import ROOT, mrlab

SCAFFOLD = ROOT / "scaffold"
COURSE = """\
title = "Big data"  # a private remark
version = "1"
data = ["stations.txt"]

[[labs]]
lab = "01"
written_points = 3
questions = "ask.md"
steps.count.points = 5
steps.combine.status = "off"
"""


def succeeds(*arguments, **options):
    done = mrlab(*arguments, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def make_course(folder):
    """Lab 01 reshaped, and the scaffold as 05-weather."""
    folder.mkdir()
    (folder / "course.toml").write_text(COURSE)
    (folder / "ask.md").write_text("# Why sort?\n")
    (folder / "stations.txt").write_text("north 1\nnorth 20\n")
    succeeds("new-lab", "05-weather", cwd=folder)
    return folder


def hand_out(course, *options):
    """The new zip."""
    said = succeeds("handout", "--out", "handouts", *options, cwd=course)
    return course / said.split()[1]


def everything_in(archive, prefix=""):
    """Each file of a zip, and of every zip in it."""
    with zipfile.ZipFile(archive) as opened:
        for name in opened.namelist():
            content = opened.read(name)
            if zipfile.is_zipfile(io.BytesIO(content)):
                yield from everything_in(io.BytesIO(content), f"{prefix}{name}/")
            else:
                yield prefix + name, content


def borrowing_environment(data_home, name):
    """Where the installer looks for one. It borrows the libraries here, to save the downloads."""
    folder = data_home / "mrlab" / name
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    [packages] = folder.glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    return data_home


@dataclass
class Student:
    home: Path
    data_home: Path
    course: str = "big-data"

    @property
    def workspace(self):
        return self.home / self.course

    def install(self, handout, *options):
        return self._run(sys.executable, handout, *options)

    def types(self, command):
        """In a new terminal, in the workspace."""
        return self._run("bash", "-c", f"cd ~/{self.course} && source ./activate && {command}")

    def files(self):
        return {path: path.read_bytes() for path in self.workspace.rglob("*") if path.is_file()}

    def _run(self, *command):
        self.home.mkdir(exist_ok=True)
        own = {"HOME": str(self.home), "XDG_DATA_HOME": str(self.data_home), "PIP_NO_INDEX": "1"}
        return subprocess.run(
            command,
            cwd=self.home,
            env=os.environ | own,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=300,
        )
