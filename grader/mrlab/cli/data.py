"""`data list` and `data get`."""

from pathlib import Path

import click

from mrlab.cli import options
from mrlab.cli.options import PATH, InOrder
lazy from mrlab.course.datasets import catalogue, save_data_set
lazy from mrlab.reports.progress import Bars


@click.group(cls=InOrder)
def data() -> None:
    """Real data sets, pinned and cached."""


@data.command("list")
def list_sets() -> None:
    """List the data sets."""
    for name, data_set in catalogue().sets.items():
        print(f"{name:<18}{data_set.about}")


@data.command()
@click.argument("name")
@click.option("--to", type=PATH, metavar="DIR", default="data", help="The folder to save it in.")
@click.option("--whole", is_flag=True, help="As published, with Gutenberg's header and footer.")
@options.mirror
def get(name: str, to: Path, whole: bool, mirror: str | None) -> None:
    """Download a data set, and print where it is."""
    catalogue().data_set(name)
    with Bars() as bars:
        path = save_data_set(name, to, whole=whole, mirror=mirror, progress=bars.download(name))
    print(path)
