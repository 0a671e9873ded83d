"""`mrlab grade`."""

import sys
from typing import Any

import click

from mrlab.cli.options import PATH, lab_name
lazy from mrlab.classroom import grading
lazy from mrlab.classroom.console import Display
lazy from mrlab.course.course import current_course


@click.command()
@lab_name
@click.argument("submissions", type=PATH)
@click.option(
    "--out", type=PATH, required=True, metavar="DIR", help="The results; earlier ones are added to."
)
@click.option(
    "--gradebook",
    type=PATH,
    metavar="CSV",
    help="Canvas's gradebook or Moodle's worksheet, to fill.",
)
@click.option("--column", metavar="TITLE", help="The gradebook's column to fill.")
@click.option("--only", multiple=True, metavar="STUDENT", help="Regrade this student alone.")
@click.option(
    "--on",
    type=click.Choice(["local", "cluster"]),
    default="local",
    help="With cluster, each step also runs on a throw-away Hadoop.",
)
@click.option(
    "--jobs",
    type=click.IntRange(1),
    metavar="N",
    help="Submissions at a time; by default, fills the cores.",
)
@click.option("--no-isolation", is_flag=True, help="Run the students' code as you, without Docker.")
def grade(name: str, no_isolation: bool, **chosen: Any) -> None:
    """Grade a whole class, each submission in a container.

    SUBMISSIONS is a Canvas, Moodle or Gradescope download, or a folder with one folder or zip per
    student.
    """
    course = current_course()
    options = grading.Options(isolated=not no_isolation, **chosen)
    sys.exit(grading.grade(course, course.lab(name), options, Display()))
