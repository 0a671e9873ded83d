"""`data list` and `data get`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

lazy from mrlab.course.datasets import catalogue, save_data_set
lazy from mrlab.reports.progress import Bars

app = Typer(help="Real data sets, pinned and cached.", no_args_is_help=True, rich_markup_mode=None)


@app.command("list")
def list_sets() -> None:
    """List the data sets."""
    for name, data_set in catalogue().sets.items():
        print(f"{name:<18}{data_set.about}")


@app.command()
def get(
    name: Annotated[str, Argument(metavar="NAME")],
    to: Annotated[Path, Option(metavar="DIR", help="The folder to save it in.")] = Path("data"),
    whole: Annotated[
        bool, Option("--whole", help="As published, with Project Gutenberg's header and footer.")
    ] = False,
    mirror: Annotated[
        str | None,
        Option(
            envvar="MRLAB_MIRROR", metavar="URL|DIR", help="Has the files, as --whole saves them."
        ),
    ] = None,
) -> None:
    """Download a data set, and print where it is."""
    catalogue().data_set(name)
    with Bars() as bars:
        path = save_data_set(name, to, whole=whole, mirror=mirror, progress=bars.download(name))
    print(path)
