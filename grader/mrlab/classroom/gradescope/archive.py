"""Writes the zip that Gradescope builds an autograder from."""

import tempfile
import zipfile
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import msgspec

from mrlab.classroom.gradescope.assignment import ASSIGNMENT_FILE, COURSE_FOLDER, Assignment
from mrlab.classroom.records import Store
from mrlab.classroom.trees import DAMAGE
from mrlab.classroom.wheel import course_files, write_wheel, write_zip
from mrlab.course.course import Course, LabChoice
from mrlab.course.lab import Lab
from mrlab.errors import MrlabError

SCRIPTS = ("setup.sh", "run_autograder")


def default_results(course: Course, lab: Lab, target: Path) -> Path:
    """The same folder from anywhere in a course."""
    return (course.file or target).parent / f"results-{lab.name}"


def write_autograder(course: Course, lab: Lab, target: Path, results: Path, minutes: int) -> bool:
    """The seed is that of `results`, a folder of `mrlab grade`. Returns whether it is new."""
    earlier = _assignment_in(target) if target.exists() else None
    earlier_seed = earlier.seed if earlier and earlier.lab == lab.name else None
    content = {name: files(__package__).joinpath(name).read_bytes() for name in SCRIPTS}
    for name, data in course_files(_only(lab, course)).items():
        content[f"{COURSE_FOLDER}/{name}"] = data
    with tempfile.TemporaryDirectory() as scratch:
        wheel = write_wheel(Path(scratch))
        content[wheel.name] = wheel.read_bytes()

    store = Store(results)
    with store.open(lab.name, course.file):
        is_new = earlier_seed is None and not store.seed_file.exists()
        seed = store.seed(earlier_seed)
    if earlier_seed not in (None, seed):
        raise MrlabError(
            f"{target} was made with another seed than {store.seed_file}, so scores could move. "
            f"Name its folder with --results, or remove {target} to change the seed."
        )
    assignment = Assignment(lab=lab.name, seed=seed, minutes=minutes)
    write_zip(target, content | {ASSIGNMENT_FILE: msgspec.json.encode(assignment)})
    return is_new


def _only(lab: Lab, course: Course) -> Course:
    """The course with this one lab, which it need not have listed."""
    chosen = [c for c, own in zip(course.settings.labs, course.labs, strict=True) if own == lab]
    choices = tuple(chosen or [LabChoice(lab=lab.name)])
    return replace(course, labs=(lab,), written=course.settings.__replace__(labs=choices))


def _assignment_in(target: Path) -> Assignment:
    try:
        with zipfile.ZipFile(target) as archive:
            return msgspec.json.decode(archive.read(ASSIGNMENT_FILE), type=Assignment)
    except (*DAMAGE, KeyError, msgspec.DecodeError):
        raise MrlabError(
            f"{target} exists, and is no autograder of mrlab's. Name a new zip with --out."
        ) from None
