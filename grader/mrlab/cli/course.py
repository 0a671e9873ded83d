"""`new-course`, `new-lab` and `handout`."""

import shlex
from pathlib import Path

import click

from mrlab.cli import options
from mrlab.cli.options import PATH
lazy from mrlab.classroom.handout import write_handout
lazy from mrlab.course import renewal, scaffolds
lazy from mrlab.course.course import current_course
lazy from mrlab.reports.visible import harmless


@click.command("new-course")
@click.argument("folder", metavar="DIR", type=PATH)
def new_course(folder: Path) -> None:
    """Start a course of your own: its labs, steps and points."""
    print(f"Wrote {scaffolds.new_course(folder)}. Edit it to suit your class.")
    print(f"Next:  cd {shlex.quote(str(folder))} && mrlab handout --out handouts")


@click.command("new-lab")
@click.argument("folder", metavar="NAME", type=PATH)
def new_lab(folder: Path) -> None:
    """Start a lab of your own, from a small one that works."""
    course = current_course()
    listed = scaffolds.new_lab(course, folder)
    print(f"Wrote {folder}" + f", and added it to {course.file}" * listed)
    if course.file and not listed:
        print(f"To make it part of the course, add it to `labs` in {course.file}")
    print(f"Next:  mrlab verify {shlex.quote(str(folder))}")


@click.command()
@click.option("--out", type=PATH, metavar="DIR", required=True, help="The folder for the zip.")
@click.option("--data", multiple=True, metavar="NAME", help="A data set, beyond the course's own.")
@options.mirror
def handout(out: Path, data: tuple[str, ...], mirror: str | None) -> None:
    """Write the course as one zip for students, without solutions."""
    target = write_handout(current_course(), out, data, mirror)
    print(f"Wrote {target} ({target.stat().st_size / 1e6:.1f} MB)")
    print(f"Students install it with:  python3 {target.name}")


@click.command("install-handout", hidden=True)
@click.argument("handout", type=PATH)
@click.argument("workspace", type=PATH)
def install_handout(handout: Path, workspace: Path) -> None:
    """The part of a handout's installer that needs mrlab."""
    print(*map(harmless, renewal.install_handout(handout, workspace)), sep="\n")
