"""The course's website: `docs/`, with the labs of the course that this folder stands in.

`mkdocs.yml` calls the functions here through YAML's Python tags, which MkDocs and Zensical both
read. So each build makes the generated pages anew, and needs no plugin or hook.
"""

import html
from pathlib import Path

from click import Group

from mrlab.bundle import bundled
from mrlab.course.course import current_course
from mrlab.site.labs import page_of, title_of
lazy from mrlab.site.assembly import assemble


def title() -> str:
    """The theme puts it in the page as it is."""
    return html.escape(current_course().title, quote=False)


def pages(folder: str, app: Group) -> str:
    """Writes all that the site is built from into `folder`. `app` holds the commands."""
    assemble(current_course(), app, Path(folder))
    return folder


def lab_pages() -> list[dict[str, str]]:
    return [{title_of(lab): page_of(lab)} for lab in current_course().labs]


def sources() -> list[str]:
    """What `mkdocs serve` watches."""
    course = current_course()
    paths = [bundled("docs"), course.file, *(lab.folder for lab in course.labs)]
    return [str(path) for path in paths if path]
