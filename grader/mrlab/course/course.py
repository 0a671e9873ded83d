"""A course names its labs, their steps and points. Without a `course.toml`, the built-in one."""

import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

import mrlab
from mrlab.bundle import bundled
from mrlab.course.lab import Lab, load_lab
from mrlab.course.settings import Settings, convert, mistake, read_settings
from mrlab.course.step import CHAIN, Points
from mrlab.errors import MrlabError

COURSE_FILE = "course.toml"
# How a workspace knows its course: a handout puts a copy in it, and `mrlab init` a path.
HANDED_OUT = Path(".mrlab/course")
COURSE_PATH = Path(".mrlab/course-path")


class StepChoice(Settings, frozen=True, kw_only=True):
    status: Literal["on", "off", "optional"] = "on"
    points: Points | None = None


class LabChoice(Settings, frozen=True, kw_only=True, omit_defaults=True):
    lab: str  # a folder beside course.toml, or a built-in lab
    written_points: Points | None = None
    questions: str | None = None  # a file, which students get as answers.md
    steps: dict[str, Any] = {}  # noqa: RUF012 (StepChoices, read one by one to name a wrong one)


class CourseFile(Settings, frozen=True, kw_only=True, omit_defaults=True):
    format: Literal[1] = 1
    title: str
    version: Annotated[str, msgspec.Meta(min_length=1, max_length=40)]
    name: Annotated[str, msgspec.Meta(pattern=r"^[^\W_][\w.-]{0,59}\Z")] | None = None
    data: tuple[str, ...] = ()  # what a handout carries: data sets, or files beside course.toml
    labs: Annotated[tuple[LabChoice, ...], msgspec.Meta(min_length=1)]


@dataclass(frozen=True, kw_only=True)
class Course:
    title: str
    version: str
    labs: tuple[Lab, ...]
    file: Path | None = None
    written: CourseFile | None = None

    @property
    def settings(self) -> CourseFile:
        """What its `course.toml` says, or would say."""
        choices = tuple(LabChoice(lab=lab.name) for lab in self.labs)
        return self.written or CourseFile(title=self.title, version=self.version, labs=choices)

    @property
    def name(self) -> str:
        """For files and folders."""
        return self.settings.name or slug(self.title)

    def find(self, name: str) -> Lab | None:
        """The lab called `01`, `1`, `wordcount` or `01-wordcount`."""
        matches = [lab for lab in self.labs if _answers_to(lab.name, name)]
        if len(matches) > 1:
            raise MrlabError(f"{name!r} could be {' or '.join(lab.name for lab in matches)}")
        return matches[0] if matches else None

    def lab(self, name: str) -> Lab:
        """The lab with this name, or in this folder."""
        folder = Path(name).resolve()
        if (folder / "lab.toml").is_file():
            return next((lab for lab in self.labs if lab.folder == folder), None) or load_lab(
                folder
            )
        if lab := self.find(name) or (folder.is_dir() and self.find(folder.name)):
            return lab
        names = ", ".join(lab.name for lab in self.labs)
        raise MrlabError(f"There is no lab {name!r}. The labs are: {names}")


def current_course(start: Path | None = None) -> Course:
    """The course that this folder stands in."""
    here = (start or Path.cwd()).resolve()
    activated = filter(None, [os.environ.get("MRLAB_COURSE")])
    for folder in (here, *here.parents, *(Path(place).resolve() for place in activated)):
        for file in (folder / COURSE_FILE, folder / HANDED_OUT / COURSE_FILE):
            if file.is_file():
                return load_course(file)
        if (pointer := folder / COURSE_PATH).is_file():
            file = folder / os.fsdecode(pointer.read_bytes().rstrip())
            if not file.is_file():
                raise MrlabError(f"This workspace's course has moved. Put its path in {pointer}")
            return load_course(file.resolve())
    return built_in_course()


def slug(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+(?:\.[^\W_]+)*", text.lower()))[:60] or "course"


def built_in_course() -> Course:
    labs = tuple(map(load_lab, _built_in_folders()))
    return Course(title="Hadoop Streaming in Python", version=mrlab.__version__, labs=labs)


def load_course(path: Path) -> Course:
    file = read_settings(path, CourseFile)
    labs: dict[str, Lab] = {}
    for number, choice in enumerate(file.labs):
        lab = _shape(path, f"labs[{number}]", choice)
        if labs.setdefault(lab.name, lab) is not lab:
            raise mistake(path, f"labs[{number}].lab", f"{lab.name} is listed twice")
    shaped = tuple(labs.values())
    return Course(title=file.title, version=file.version, labs=shaped, file=path, written=file)


def _built_in_folders() -> list[Path]:
    return sorted(path.parent for path in bundled("labs").glob("*/lab.toml"))


def _answers_to(folder_name: str, name: str) -> bool:
    number, _, rest = folder_name.lower().partition("-")
    short = [number, number.lstrip("0"), rest] if number.isdigit() else []
    return name.lower() in [folder_name.lower(), *filter(None, short)]


def _shape(path: Path, key: str, choice: LabChoice) -> Lab:
    built_in = [folder for folder in _built_in_folders() if _answers_to(folder.name, choice.lab)]
    folders = [f for f in (path.parent / choice.lab, *built_in) if (f / "lab.toml").is_file()]
    if not folders:
        problem = f"{choice.lab!r} is neither a built-in lab nor a folder with a lab.toml"
        raise mistake(path, f"{key}.lab", problem)
    lab = load_lab(folders[0])

    points, optional = dict(lab.points), set()
    for name, table in choice.steps.items():
        if name not in lab.points:
            raise mistake(path, f"{key}.steps.{name}", f"must be one of: {', '.join(lab.points)}")
        step = convert(table, StepChoice, path, f"{key}.steps.{name}")
        if step.points is not None:
            points[name] = step.points
        if step.status == "optional":
            optional.add(name)
        if step.status == "off":
            del points[name]
    if not points.keys() - {CHAIN}:
        raise mistake(path, f"{key}.steps", "every step is off; leave the lab out instead")
    # The chain runs every step, so it must not demand one that the course does not.
    if points.keys() < lab.points.keys():
        points.pop(CHAIN, None)
    elif optional and CHAIN in points:
        optional.add(CHAIN)
    points |= dict.fromkeys(optional & points.keys(), 0)

    written = lab.written_points if choice.written_points is None else choice.written_points
    questions = path.parent / choice.questions if choice.questions else None
    if questions and not questions.is_file():
        raise mistake(path, f"{key}.questions", f"there is no file {questions}")
    if questions and not written and choice.written_points is None:
        raise mistake(path, f"{key}.questions", "needs `written_points` too")

    return replace(
        lab,
        all_steps=tuple(
            msgspec.structs.replace(step, points=points.get(step.name, 0)) for step in lab.all_steps
        ),
        points=points,
        optional=frozenset(optional),
        written_points=written,
        questions=questions,
    )
