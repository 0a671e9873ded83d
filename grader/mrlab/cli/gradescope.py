"""`mrlab gradescope`."""

from pathlib import Path

import click

from mrlab.cli.options import PATH, lab_name
lazy from mrlab.classroom.gradescope.archive import default_results, write_autograder
lazy from mrlab.classroom.sheets import points
lazy from mrlab.course.course import current_course


@click.command()
@lab_name
@click.option("--out", type=PATH, required=True, metavar="ZIP", help="The autograder to write.")
@click.option(
    "--results",
    type=PATH,
    metavar="DIR",
    help="The folder of `mrlab grade` that keeps the seed; by default, results-LAB.",
)
@click.option(
    "--minutes",
    type=click.IntRange(1),
    default=10,
    metavar="N",
    help="The time limit that the assignment has on Gradescope.",
)
def gradescope(name: str, out: Path, results: Path | None, minutes: int) -> None:
    """Write a Gradescope autograder for one lab."""
    course = current_course()
    lab = course.lab(name)
    results = results or default_results(course, lab, out)
    is_new = write_autograder(course, lab, out, results, minutes)
    click.echo(f"Wrote {out}. Upload it under Configure Autograder, and give it to no student.")
    click.echo(f"Set Autograder Points to {points(sum(lab.points.values()))}.")
    if lab.written_points:
        worth = points(lab.written_points)
        click.echo(f"Enable manual grading, with a question of {worth} points for answers.md.")
    seed = "a new private seed" if is_new else "the same private seed as before"
    click.echo(f"It has {seed}. Keep {results}, which holds it.")
