"""A new course and a new lab, each ready to use as it stands."""

import json
import os
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from mrlab.bundle import bundled
from mrlab.course.course import COURSE_FILE, Course, built_in_course, slug
from mrlab.errors import MrlabError
from mrlab.files import draft_of, refuse_existing, visible_files, write_files

HEAD = """\
title = "{title}"
version = "1"  # raise it before each new handout
name = "{name}"  # of the handout, and of the students' folder; keep it for the whole term
data = []  # for the handout: names from `mrlab data list`, or files beside this one

# The labs, in order. Delete one to leave it out; `mrlab new-lab NAME` adds one of your own.
# A step's status is "on", "off" or "optional". To ask for written answers, give a lab
# `written_points = 4` and `questions = "FILE.md"`.
"""


def new_course(folder: Path) -> Path:
    target, course = folder / COURSE_FILE, built_in_course()
    refuse_existing(target)
    head = HEAD.format(title=course.title, name=slug(folder.resolve().name))
    write_files(folder, {COURSE_FILE: "\n".join([head, *_lab_tables(course)]).encode()})
    return target


def _lab_tables(course: Course) -> Iterator[str]:
    for lab in course.labs:
        steps = [
            f'steps.{name} = {{ status = "on", points = {points:g} }}\n'
            for name, points in lab.points.items()
        ]
        yield "".join([_lab_table(lab.name), *steps])


def _lab_table(place: str) -> str:
    return f"[[labs]]\nlab = {json.dumps(place, ensure_ascii=False)}\n"


def new_lab(course: Course, folder: Path) -> bool:
    """Writes the lab. Returns whether the course now lists it."""
    if not (scaffold := bundled("scaffold")).is_dir():
        raise MrlabError("This mrlab came in a handout, without the scaffold of a new lab.")
    if not re.fullmatch(r"[A-Za-z0-9][\w-]*", folder.name, re.ASCII):
        raise MrlabError("Name the lab with letters, digits, - and _, as in 05-weather.")
    if folder.name.lower() in (lab.name.lower() for lab in course.labs):
        raise MrlabError(f"The course has a lab {folder.name} already. Choose another name.")
    refuse_existing(folder)
    paths = visible_files(scaffold, "**/*")
    with draft_of(folder) as draft:
        write_files(draft, {str(path.relative_to(scaffold)): path.read_bytes() for path in paths})
    return bool(course.file and _list_lab(course.file, folder))


def _list_lab(file: Path, folder: Path) -> bool:
    table = "\n" + _lab_table(os.path.relpath(folder.resolve(), file.parent))
    try:
        tomllib.loads(file.read_text("utf-8-sig") + table)
    except tomllib.TOMLDecodeError:  # `labs = [...]` cannot be added to
        return False
    with file.open("a", encoding="utf-8") as text:
        text.write(table)
    return True
