"""The list of commands. Their modules import the rest lazily, so `--help` is instant."""

from typing import Annotated

import typer

import mrlab
from mrlab.cli import check, data, grade, run, workspace
from mrlab.cli.options import ManyInputs

app = typer.Typer(
    help="Learn and teach Hadoop Streaming in Python.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"mrlab {mrlab.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def _list(name: str, about: str) -> None:
    """Names a command that `main` starts by itself, since it takes Hadoop's own arguments."""
    app.command(name, help=about)(lambda: None)


# For students
app.command()(workspace.init)
app.command()(check.check)
app.command()(workspace.hint)
app.command()(check.explain)
app.command()(workspace.solution)
app.command()(workspace.reset)
app.command()(check.replay)
app.command(cls=ManyInputs)(run.run)
app.command()(workspace.pack)
_list("streaming", "Run the arguments of `mapred streaming` on the local engine.")
app.add_typer(data.app, name="data")

# For the cluster
_list("hadoop", "Run `hadoop` on the cluster.")
_list("mapred", "Run `mapred` on the cluster.")

# For instructors
app.command()(grade.grade)
app.command()(check.verify)
