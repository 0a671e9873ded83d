"""Builds and runs an autograder zip as Gradescope does, in its layout and default limits."""

import json
import shutil
import subprocess
import uuid
from contextlib import contextmanager

from classes import WORDCOUNT, write
from mrlab.engines.local.sandbox.image import BASE
from support import mrlab

LIMITS = ("--memory=768m", "--memory-swap=768m", "--cpus=0.5")
TEN_MINUTES = 600
UNPACK = """
python3 -m zipfile -e /root/autograder.zip /autograder/source
install /autograder/source/run_autograder /autograder/
"""
COURSE = """\
title = "Data at scale"
version = "2"

[[labs]]
lab = "02"

[[labs]]
lab = "mine/05-own"
written_points = 5
steps.count.points = 7
steps.combine.status = "off"
"""


def own_course(folder):
    shutil.copytree(WORDCOUNT, folder / "mine/05-own")
    return write(folder, {"course.toml": COURSE})


def autograder(folder, lab, *options, out="autograder.zip"):
    done = mrlab("gradescope", lab, "--out", out, *options, cwd=folder)
    assert done.returncode == 0, done.stderr
    return folder / out


def docker(*arguments, timeout=TEN_MINUTES):
    done = subprocess.run(
        ["docker", *map(str, arguments)], capture_output=True, text=True, timeout=timeout
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout.strip()


@contextmanager
def container(*arguments):
    name = docker("create", *arguments)
    try:
        yield name
    finally:
        docker("rm", "--force", name)


@contextmanager
def built(archive, first=""):
    """The image after setup.sh. `first` is shell code that changes the base."""
    image = f"mrlab-test-gradescope:{uuid.uuid4().hex}"
    script = f"{UNPACK}{first}\nbash /autograder/source/setup.sh"
    with container(BASE, "bash", "-ec", script) as name:
        docker("cp", archive, f"{name}:/root/autograder.zip")
        docker("start", "--attach", name)
        docker("commit", name, image)
    try:
        yield image
    finally:
        docker("rmi", image)


def submit(image, files, folder, first=""):
    """The results.json for these files. `first` is shell code that root runs before."""
    write(folder / "in" / "submission", files)
    (folder / "in" / "submission_metadata.json").write_text("{}")
    script = f"{first}\nexec /autograder/run_autograder"
    with container(*LIMITS, "--workdir=/autograder", image, "bash", "-ec", script) as name:
        docker("cp", f"{folder}/in/.", f"{name}:/autograder")
        docker("start", "--attach", name)
        docker("cp", f"{name}:/autograder/results/results.json", folder)
    return json.loads((folder / "results.json").read_bytes())


def shown_early(results):
    """What a student sees before grades are published."""
    tests = [test for test in results["tests"] if test["visibility"] == "visible"]
    total = {"score": None} if len(tests) < len(results["tests"]) else {}
    return results | {"tests": tests} | total


def graded(results):
    return [test for test in results["tests"] if test["visibility"] == "after_published"]
