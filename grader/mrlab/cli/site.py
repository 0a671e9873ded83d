"""`site`."""

import shlex
from pathlib import Path

import click

from mrlab.cli.options import PATH
lazy from mrlab.course.course import current_course
lazy from mrlab.site.publishing import build_site


@click.command()
@click.option("--out", type=PATH, metavar="DIR", required=True, help="A new folder for the site.")
def site(out: Path) -> None:
    """Build the course's website."""
    app = click.get_current_context().find_root().command
    assert isinstance(app, click.Group)
    build_site(current_course(), app, out)
    print(f"Wrote {out}. To look at it:")
    print(f"  python3 -m http.server --bind 127.0.0.1 -d {shlex.quote(str(out))}")
