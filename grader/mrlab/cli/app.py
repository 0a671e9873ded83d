"""The list of commands. Their modules import the rest lazily, so `--help` is instant."""

import click

import mrlab
from mrlab.cli import check, cluster, course, data, grade, gradescope, run, site, workspace
from mrlab.cli.options import InOrder


@click.group(cls=InOrder, context_settings={"max_content_width": 100, "show_default": True})
@click.version_option(mrlab.__version__, message="mrlab %(version)s")
def app() -> None:
    """Learn and teach Hadoop Streaming in Python.

    LAB is 01, 1, wordcount, 01-wordcount, or a lab's folder. DIR holds your scripts; by default
    it is that lab's folder in your workspace.
    """


def _list(name: str, about: str) -> None:
    """Names a command that `main` starts by itself, since it takes Hadoop's own arguments."""
    app.add_command(click.Command(name, help=about))


# For students
app.add_command(workspace.init)
app.add_command(check.check)
app.add_command(workspace.hint)
app.add_command(check.explain)
app.add_command(workspace.solution)
app.add_command(workspace.reset)
app.add_command(check.replay)
app.add_command(run.run)
app.add_command(workspace.pack)
_list("streaming", "Run the arguments of `mapred streaming` on the local engine.")
app.add_command(data.data)

# For the cluster
app.add_command(cluster.group)
for command in ("hadoop", "hdfs", "yarn", "mapred"):
    _list(command, f"Run `{command}` on the cluster.")
app.add_command(cluster.doctor)

# For instructors
app.add_command(course.new_course)
app.add_command(course.new_lab)
app.add_command(course.handout)
app.add_command(course.install_handout)
app.add_command(grade.grade)
app.add_command(gradescope.gradescope)
app.add_command(check.verify)
app.add_command(site.site)
