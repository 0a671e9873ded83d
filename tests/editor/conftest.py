import pytest

from mrlab.course.course import built_in_course
from mrlab.course.lab import load_lab
from mrlab.editor import write_editor
from support import serving

PAGE = """<!DOCTYPE html><meta charset="utf-8"><link rel="icon" href="data:,">
<div class="mrlab-editor" data-lab="{}"></div><script type="module" src="editor/editor.js"></script>
"""
# An instructor's lab: map-only, with two right answers, and modules that a browser could not load.
OWN_LAB = {
    "lab.toml": """
title = "Long lines"
parameters = {WIDTH = 5}
[[steps]]
name = "long"
title = "Keep the long lines"
points = 1
minutes = 1
mapper = "keep.py"
parameters = ["WIDTH"]
columns = ["line"]
counters = ["lines,short"]
""",
    "reference.py": """
lazy import numpy
from .rules import is_long

def long(texts, parameters):
    return [(x,) for text in texts.values() for x in text.splitlines() if is_long(x, parameters)]

def long_counters(texts, parameters):
    lines = sum(len(text.splitlines()) for text in texts.values())
    return {"lines,short": lines - len(long(texts, parameters))}

def secret_of_a_later_step():
    return numpy.zeros(1)
""",
    "rules.py": "def is_long(line, parameters):\n    return len(line) >= parameters['WIDTH']\n",
    "lab.py": """
from mrlab.checks import Case
lazy from .reference import long

def generate(step, random, round):
    return Case({"a": []})

def accepts(step, texts, parameters, actual, chained):
    return sorted(actual) == sorted((x.upper(),) for [x] in long(texts, parameters))
""",
    "data/lines.txt": "one\nseven\nnineteen\n",
    "solution/keep.py": "# the model answer\n",
}


@pytest.fixture(scope="session")
def labs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course") / "my own lab"
    for name, text in OWN_LAB.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    (folder / "starter").mkdir()
    (folder / "starter/keep.py").write_text("# café\n", "utf-8-sig", newline="\r\n")
    return {lab.name: lab for lab in (*built_in_course().labs, load_lab(folder))}


@pytest.fixture(scope="session")
def pages(labs, tmp_path_factory):
    """A folder with the editor, and a bare page for each lab."""
    folder = tmp_path_factory.mktemp("pages")
    write_editor(list(labs.values()), folder / "editor")
    for name in labs:
        (folder / f"{name}.html").write_text(PAGE.format(name))
    return folder


@pytest.fixture(scope="session")
def address(pages):
    with serving(pages) as address:
        yield address
