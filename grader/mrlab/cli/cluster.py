"""`mrlab cluster ...` and `mrlab doctor`."""

import sys
from collections.abc import Iterable
from pathlib import Path

import click

from mrlab.cli.options import PATH, InOrder
from mrlab.errors import MrlabError
lazy from mrlab.cli.hadoop import hand_over, say
lazy from mrlab.cluster import image, status
lazy from mrlab.cluster.compose import Cluster
lazy from mrlab.cluster.host import connect_docker
lazy from mrlab.course.workspace import find_workspace
lazy from mrlab.reports.terminal import console
lazy from mrlab.reports.visible import harmless

image_file = click.argument("file", type=PATH, default="mrlab-hadoop.tar.gz")


@click.group("cluster", cls=InOrder)
def group() -> None:
    """Start, stop and examine real Hadoop, in Docker."""


@group.command()
@click.option("--workers", type=click.IntRange(1, 3), help="By default, as many as last time.")
def up(workers: int | None) -> None:
    """Start the cluster, and build its image if need be."""
    cluster = Cluster()
    with console(stderr=True).status(""):
        health = cluster.up(workers, console(stderr=True).print)
    print("The cluster is ready.")
    if health.damaged_files:
        _show([status.Finding(False, status.damage(health))])
    _show_addresses(cluster)


@group.command()
def down() -> None:
    """Stop the cluster. The files in HDFS stay."""
    Cluster().down()
    print("The cluster is down. Its files are kept.")


@group.command("status")
def show_status() -> None:
    """Tell what runs, and what is wrong."""
    cluster = Cluster()
    if not _show(status.cluster_status(cluster)):
        sys.exit(1)
    _show_addresses(cluster)


@group.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def shell(arguments: tuple[str, ...]) -> None:
    """Open a shell among your files, with hadoop, hdfs, yarn and mapred on PATH.

    The arguments are for bash, such as -c COMMAND.
    """
    workspace = find_workspace()
    bash = ["bash", "--rcfile", "/opt/hadoop/etc/hadoop/bashrc", *arguments]
    hand_over(bash, also=[workspace] if workspace else [], is_shell=True)


@group.command()
@click.option("--follow", "-f", is_flag=True, help="Keep printing new lines.")
@click.option("--tail", type=click.IntRange(0), default=200, help="How many lines of each node.")
def logs(follow: bool, tail: int) -> None:
    """Print what the daemons have logged."""
    sys.exit(Cluster().logs(follow=follow, tail=tail))


@group.command()
@click.option("--yes", "-y", is_flag=True, help="Do not ask.")
def reset(yes: bool) -> None:
    """Stop the cluster, and erase every file in HDFS."""
    cluster = Cluster()
    if not yes:
        try:
            click.confirm("Erase every file in HDFS? Your own folders are not touched.", abort=True)
        except click.Abort:
            print(file=sys.stderr)
            raise MrlabError("Nothing was erased. To go ahead: mrlab cluster reset --yes") from None
    cluster.down(erase=True)
    print("HDFS is erased. To start afresh: mrlab cluster up")


@group.command()
@image_file
def save(file: Path) -> None:
    """Write the image to a file, so that others need not build it."""
    with console(stderr=True).status("Saving"):
        image.save_image(connect_docker(), file, say)
    print(
        f"Wrote {file} ({file.stat().st_size >> 20} MB). Others run: mrlab cluster load {file.name}"
    )


@group.command()
@image_file
def load(file: Path) -> None:
    """Take the image from a file that `save` wrote."""
    with console(stderr=True).status("Loading"):
        image.load_image(connect_docker(), file)
    print("The image is loaded. Next: mrlab cluster up")


@click.command()
def doctor() -> None:
    """Check Python, Docker, memory, disk and ports, and say how to mend each."""
    sys.exit(not _show(status.examine_machine()))


def _show(findings: Iterable[status.Finding]) -> bool:
    all_good = True
    for is_good, text in findings:
        lines = "\n  ".join(map(harmless, text.split("\n")))
        console().print(f"{'✓' if is_good else '✗'} {lines}", style=None if is_good else "red")
        all_good &= is_good
    return all_good


def _show_addresses(cluster: Cluster) -> None:
    for title, address in cluster.addresses().items():
        print(f"  {title:<14} {address}")
