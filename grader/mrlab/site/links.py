"""Links are written to be true in the repository. Here they are made true on the site."""

import html
import posixpath
import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote, unquote

from mrlab.bundle import bundled
from mrlab.site.markdown import replace_in_prose

LINK = (
    r"(?P<image>!?)\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\])*)\]"
    r"\((?P<path>[^\s():#]+)(?P<anchor>#[^\s()]*)?\)"
)


def relink(text: str, source: Path, places: Mapping[Path, str]) -> str:
    """`places` says where each source file is on the site."""

    def replace(link: re.Match[str]) -> str:
        target = (source.parent / unquote(link["path"])).resolve()
        if link["image"] and target.parent == bundled("docs") / "diagrams":
            return _inline(target, link["text"])
        if target in places:
            path = posixpath.relpath(places[target], posixpath.dirname(places[source]) or ".")
            return f"{link['image']}[{link['text']}]({quote(path)}{link['anchor'] or ''})"
        # Not on this site: source code, or a lab that the course leaves out. A link to nothing
        # at all stays, for the strict build to report.
        in_package = target.is_relative_to(bundled("grader"))  # a wheel has it elsewhere
        return link["text"] if target.exists() or in_package else link[0]

    return replace_in_prose(LINK, replace, text)


def _inline(diagram: Path, description: str) -> str:
    """Within the page, a diagram takes the page's colours and font."""
    label = html.escape(" ".join(description.split()))
    drawing = diagram.read_text("utf-8").replace("<svg ", f'<svg role="img" aria-label="{label}" ')
    return f'<div class="diagram">{drawing}</div>'
