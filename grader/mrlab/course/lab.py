"""A lab is a folder: `lab.toml`, starters, and the Python that is its own."""

import hashlib
import importlib.util
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any, Literal

from msgspec import Meta

from mrlab.course.settings import Settings, mistake, read_settings
from mrlab.course.step import CHAIN, INPUT, Points, Step
from mrlab.errors import MrlabError
from mrlab.files import visible_files

ANSWERS = "answers.md"

ParameterName = Annotated[str, Meta(pattern=r"^[A-Z][A-Z0-9_]*$")]


class LabFile(Settings, frozen=True, kw_only=True):
    format: Literal[1] = 1
    title: str
    steps: Annotated[tuple[Step, ...], Meta(min_length=1)]
    # A default, or "files" for a parameter that is the number of input files.
    parameters: dict[ParameterName, Annotated[int, Meta(ge=1)] | Literal["files"]] = {}  # noqa: RUF012
    chain_points: Points = 0
    written_points: Points = 0
    named_inputs: bool = False  # scripts use their input file's name, so it must reach them
    resources: tuple[str, ...] = ()  # other files that the checks read, which students then get


@dataclass(frozen=True, kw_only=True)
class Lab:
    folder: Path
    title: str
    all_steps: tuple[Step, ...]
    defaults: Mapping[str, int | Literal["files"]]
    named_inputs: bool
    written_points: float
    # What is graded, in order: the steps that the course has not switched off, then CHAIN.
    points: Mapping[str, float]
    optional: frozenset[str] = frozenset()  # checked, but worth nothing
    resources: tuple[str, ...] = ()
    questions: Path | None = None  # the course's own, in place of the lab's

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(step for step in self.all_steps if step.name in self.points)

    @property
    def starter(self) -> Path:
        return self.folder / "starter"

    @property
    def solution(self) -> Path | None:
        folder = self.folder / "solution"
        return folder if folder.is_dir() else None

    @property
    def blank_answers(self) -> Path:
        """`answers.md` as students get it."""
        own = self.starter / ANSWERS
        return self.questions or (own if own.is_file() else Path(__file__).with_name(ANSWERS))

    @property
    def files(self) -> tuple[str, ...]:
        """The names that mean something to this lab in a submission, helper modules aside."""
        names = [name for step in self.steps for name in (*step.scripts, step.args_file)]
        return tuple(dict.fromkeys(names + [ANSWERS] * bool(self.written_points)))

    def samples(self, step: Step) -> list[Path]:
        """The lab's own input for this step, or for the steps that feed it."""
        named = [self.folder / "data" / name for name in self.leading_to(step.name)[0].samples]
        return named or visible_files(self.folder, "data/*")

    def step(self, name: str) -> Step:
        for step in self.all_steps:
            if step.name == name:
                return step
        names = ", ".join(step.name for step in self.steps)
        raise MrlabError(f"{self.name} has no step {name!r}. Its steps are: {names}")

    def leading_to(self, *names: str) -> tuple[Step, ...]:
        """These steps and all that feed them, in order."""
        wanted = set()
        for name in names:
            while name != INPUT:
                wanted.add(name)
                name = self.step(name).source
        return tuple(step for step in self.all_steps if step.name in wanted)

    def counted(self, file_count: int) -> dict[str, int]:
        return {name: file_count for name, value in self.defaults.items() if value == "files"}

    def parameters(self, file_count: int) -> dict[str, int]:
        fixed = {name: value for name, value in self.defaults.items() if value != "files"}
        return fixed | self.counted(file_count)

    def module(self, name: str) -> ModuleType:
        """One of the lab's own files, such as `reference`. They import each other relatively."""
        package = "mrlab_lab_" + hashlib.sha256(bytes(self.folder)).hexdigest()[:16]
        if package not in sys.modules:
            spec = importlib.machinery.ModuleSpec(package, None, is_package=True)
            spec.submodule_search_locations = [str(self.folder)]
            sys.modules[package] = importlib.util.module_from_spec(spec)
        return importlib.import_module(f"{package}.{name}")

    def hook(self, name: str) -> Callable[..., Any] | None:
        """A function that `lab.py` may supply."""
        return getattr(self.module("lab"), name, None)


def load_lab(folder: Path) -> Lab:
    path = folder.resolve() / "lab.toml"
    file = read_settings(path, LabFile)
    _check_steps(path, file)
    for name in file.resources:
        place = (path.parent / name).resolve()
        inside = place.is_relative_to(path.parent) and ".." not in Path(name).parts
        if not inside or not place.is_file() or place.is_relative_to(path.parent / "solution"):
            raise mistake(
                path, "resources", f"{name!r} must be a file of the lab, not of solution/"
            )
    points = {step.name: step.points for step in file.steps}
    return Lab(
        folder=path.parent,
        title=file.title,
        all_steps=file.steps,
        defaults=file.parameters,
        named_inputs=file.named_inputs,
        written_points=file.written_points,
        resources=file.resources,
        points=points | ({CHAIN: file.chain_points} if file.chain_points else {}),
    )


def _check_steps(path: Path, file: LabFile) -> None:
    sources = [INPUT]
    for number, step in enumerate(file.steps):
        problems = {
            "name": step.name in (*sources, CHAIN) and f"the name {step.name!r} is taken",
            "source": step.source not in sources and f"must be one of: {', '.join(sources)}",
            "parameters": set(step.parameters) - set(file.parameters)
            and "each must be listed under [parameters]",
            "numbers": set(step.numbers) - set(step.columns) and "each must be in `columns`",
            "samples": not all((path.parent / "data" / name).is_file() for name in step.samples)
            and "each must be a file in data/",
            "combiner": step.combiner and not step.reducer and "a map-only job has no combiner",
            "reducers": step.reducers and not step.reducer and "a map-only job has no reducers",
            "ordered": step.ordered and step.reducers != 1 and "needs `reducers = 1`",
        }
        for key, problem in problems.items():
            if isinstance(problem, str):
                raise mistake(path, f"steps[{number}].{key}", problem)
        sources.append(step.name)
