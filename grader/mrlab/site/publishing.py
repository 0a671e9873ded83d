"""Builds the site of a course that has no `mkdocs.yml` of its own."""

import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from click import Group

from mrlab.bundle import bundled
from mrlab.course.course import Course
from mrlab.errors import MrlabError
from mrlab.files import draft_of, refuse_existing
from mrlab.site.assembly import assemble


def build_site(course: Course, app: Group, out: Path) -> None:
    if not bundled("docs").is_dir():
        raise MrlabError("This mrlab came in a handout, without the pages of the site.")
    if not all(map(find_spec, ["mkdocs", "material", "latex2mathml"])):
        raise MrlabError(
            "The site needs mrlab's `docs` extra. Install mrlab again with [docs] after its "
            "folder or wheel, as in: pip install './mrlab[docs]'"
        )
    refuse_existing(out)
    # Below course.toml, so that the build stands in the same course.
    beside = course.file.parent if course.file else None
    with (
        tempfile.TemporaryDirectory(prefix=".mrlab-site-", dir=beside) as project,
        draft_of(out.resolve()) as draft,
    ):
        # Within MkDocs, a mistake in a lab would show as a traceback.
        assemble(course, app, Path(project, "trial"))
        shutil.copy(bundled("mkdocs.yml"), project)
        command = [sys.executable, "-Pm", "mkdocs", "build", "--strict", "--site-dir", str(draft)]
        if subprocess.call(command, cwd=project):
            raise MrlabError("The site was not built. Mend what the warnings above name.")
