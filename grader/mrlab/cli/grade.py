"""`mrlab grade`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from mrlab.cli.options import LabName
lazy from mrlab.classroom import grading
lazy from mrlab.classroom.console import Display
lazy from mrlab.course.course import current_course


def grade(
    lab: LabName,
    submissions: Annotated[
        Path,
        typer.Argument(
            help="A Canvas, Moodle or Gradescope download, or a folder with one folder or zip "
            "per student."
        ),
    ],
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="The results; an earlier run's are added to.")
    ],
    gradebook: Annotated[
        Path | None,
        typer.Option(metavar="CSV", help="Canvas's gradebook or Moodle's worksheet, to fill in."),
    ] = None,
    column: Annotated[
        str | None, typer.Option(metavar="TITLE", help="The gradebook's column to fill.")
    ] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="STUDENT", help="Regrade this student alone; may be repeated."),
    ] = None,
    on: Annotated[
        Literal["local", "cluster"],
        typer.Option(help="With cluster, each step also runs on a throw-away Hadoop."),
    ] = "local",
    jobs: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="N", help="Submissions at a time; by default, fills the cores."
        ),
    ] = None,
    no_isolation: Annotated[
        bool,
        typer.Option("--no-isolation", help="Run the students' code as you, without Docker."),
    ] = False,
) -> None:
    """Grade a whole class, each submission in a container."""
    course = current_course()
    options = grading.Options(
        submissions=submissions,
        out=out,
        gradebook=gradebook,
        column=column,
        only=tuple(only or ()),
        on=on,
        isolated=not no_isolation,
        jobs=jobs,
    )
    raise typer.Exit(grading.grade(course, course.lab(lab), options, Display()))
