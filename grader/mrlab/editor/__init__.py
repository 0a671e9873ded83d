"""The editor in which a reader of the site runs a lab's first step, with nothing installed.

A page holds `<div class="mrlab-editor" data-lab="01-wordcount"></div>`, and loads `editor.js` as a
module. `assets/` is the page's side. `browser/` is the Python that Pyodide runs in a worker.
"""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path

from mrlab.course.lab import Lab
from mrlab.editor.exercise import exercise_of
from mrlab.editor.pyodide import write_pyodide

PACKAGE = Path(__file__).parent.parent
# All of mrlab that the browser gets. Of `checks`, `course` and `reports` it can load no more.
MODULES = (
    "errors.py",
    "streaming/*.py",
    "engines/base.py",
    "engines/failures.py",
    "engines/local/*.py",
    "engines/tracing/*.py",
    "course/step_args.py",
    "checks/comparison.py",
    "reports/visible.py",
    "editor/browser/*.py",
)


def write_editor(labs: Sequence[Lab], folder: Path) -> None:
    """Fills the folder with all that the editors of these labs load."""
    (folder / "labs").mkdir(parents=True, exist_ok=True)
    write_pyodide(folder / "pyodide")
    for path in (*PACKAGE.glob("editor/assets/*"), *PACKAGE.glob("reports/templates/*/viewer.*")):
        shutil.copyfile(path, folder / path.name)
    paths = sorted(path for pattern in MODULES for path in PACKAGE.glob(pattern))
    modules = {path.relative_to(PACKAGE).as_posix(): path.read_text("utf-8") for path in paths}
    (folder / "mrlab.json").write_text(json.dumps(modules))
    for lab in labs:
        (folder / "labs" / f"{lab.name}.json").write_text(json.dumps(exercise_of(lab)))
