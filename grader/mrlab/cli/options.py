"""Arguments that several commands share."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option
from typer.core import TyperCommand

from mrlab.errors import MrlabError
lazy from mrlab.course.course import Course
lazy from mrlab.course.lab import Lab

LAB_HELP = "01, 1, wordcount, 01-wordcount, or a lab's folder."

LabName = Annotated[str, Argument(metavar="LAB", help=LAB_HELP)]
MaybeLabName = Annotated[str | None, Argument(metavar="[LAB]", help=LAB_HELP)]
Folder = Annotated[
    Path | None,
    Argument(metavar="[DIR]", help="Your scripts. By default, the lab's folder in the workspace."),
]
Solution = Annotated[bool, Option("--solution", help="Use the lab's own solution.")]
On = Annotated[Literal["local", "cluster", "hadoop"], Option(help="The engine to run on.")]
Settings = Annotated[
    list[str] | None, Option("--set", metavar="NAME=NUMBER", help="A parameter, such as N=4.")
]


class ManyInputs(TyperCommand):
    """Lets `--input` take several paths, as a shell's wildcard gives them."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spread: list[str] = []
        for word in args:
            follows_input = spread[-2:-1] == ["--input"] and not word.startswith("-")
            spread += ["--input", word] if follows_input else [word]
        return super().parse_args(ctx, spread)


def lab_and_folder(course: Course, name: str, folder: Path | None) -> tuple[Lab, Path | None]:
    """A path to a lab's folder in a workspace names both the lab and the scripts."""
    lab, path = course.lab(name), Path(name)
    is_workspace_path = name != lab.name and path.is_dir() and not (path / "lab.toml").exists()
    return lab, folder or (path if is_workspace_path and not course.find(name) else None)


def parameters_from(lab: Lab, settings: Sequence[str] | None) -> dict[str, int]:
    values = {}
    for name, _, value in (setting.partition("=") for setting in settings or ()):
        if name not in lab.defaults:
            known = ", ".join(lab.defaults) or "none"
            raise MrlabError(f"{lab.name} has no parameter {name!r}. It has: {known}")
        if not (value.isdecimal() and len(value) < 10 and int(value) >= 1):
            raise MrlabError(f"--set {name} takes a whole number of at least 1, as in {name}=3")
        values[name] = int(value)
    return values
