"""Arguments that several commands share."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import click

from mrlab.errors import MrlabError
lazy from mrlab.course.course import Course
lazy from mrlab.course.lab import Lab

type EngineName = Literal["local", "cluster", "hadoop"]

PATH = click.Path(path_type=Path)

lab_name = click.argument("name", metavar="LAB")
maybe_lab_name = click.argument("name", metavar="[LAB]", required=False)
scripts = click.argument("folder", metavar="[DIR]", type=PATH, required=False)
solution = click.option("--solution", is_flag=True, help="Use the lab's own solution.")
on = click.option(
    "--on", type=click.Choice(["local", "cluster", "hadoop"]), default="local", help="The engine."
)
mirror = click.option(
    "--mirror",
    envvar="MRLAB_MIRROR",
    show_envvar=True,
    metavar="URL|DIR",
    help="Has the files, as `data get --whole` saves them.",
)
settings = click.option(
    "--set", "settings", multiple=True, metavar="NAME=NUMBER", help="A parameter, such as N=4."
)


class InOrder(click.Group):
    """Lists its commands in the order in which they were added."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            sys.exit(130)  # Click would exit with 1, which here means a failed check


class ManyInputs(click.Command):
    """Lets `--input` take several paths, as a shell's wildcard gives them."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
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


def parameters_from(lab: Lab, settings: Sequence[str]) -> dict[str, int]:
    values = {}
    for name, _, value in (setting.partition("=") for setting in settings):
        if name not in lab.defaults:
            known = ", ".join(lab.defaults) or "none"
            raise MrlabError(f"{lab.name} has no parameter {name!r}. It has: {known}")
        if not (value.isdecimal() and len(value) < 10 and int(value) >= 1):
            raise MrlabError(f"--set {name} takes a whole number of at least 1, as in {name}=3")
        values[name] = int(value)
    return values
