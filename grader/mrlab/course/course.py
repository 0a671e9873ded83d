"""A course names its labs, their steps and points. Without a `course.toml`, the built-in one."""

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


class StepChoice(Settings, frozen=True, kw_only=True):
    status: Literal["on", "off", "optional"] = "on"
    points: Points | None = None


class LabChoice(Settings, frozen=True, kw_only=True, omit_defaults=True):
    lab: str  # a folder beside course.toml, or a built-in lab
    written_points: Points | None = None
    steps: dict[str, Any] = {}  # noqa: RUF012 (StepChoices, read one by one to name a wrong one)


class CourseFile(Settings, frozen=True, kw_only=True):
    format: Literal[1] = 1
    title: str
    version: str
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
    for folder in (here, *here.parents):
        if (folder / COURSE_FILE).is_file():
            return load_course(folder / COURSE_FILE)
    return built_in_course()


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

    return replace(
        lab,
        all_steps=tuple(
            msgspec.structs.replace(step, points=points.get(step.name, 0)) for step in lab.all_steps
        ),
        points=points,
        optional=frozenset(optional),
        written_points=lab.written_points
        if choice.written_points is None
        else choice.written_points,
    )
