"""The list of commands. Their modules import the rest lazily, so `--help` is instant."""

import typer

app = typer.Typer(
    help="Learn and teach Hadoop Streaming in Python.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

# For students

# For the cluster

# For instructors
