"""The notebook runs in a real kernel. With --refresh, its saved outputs are written anew."""

import re
from collections import Counter

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from mrlab.course.datasets import ORIGIN, catalogue
from mrlab.site.notebook import chapter
from support import LABS, ROOT, serving

NOTEBOOK = ROOT / "docs" / "pride-and-prejudice.ipynb"


def saved():
    return nbformat.read(NOTEBOOK, 4)


def execute(notebook, folder, **options):
    place = {"metadata": {"path": folder}}
    options |= {"timeout": 900, "record_timing": False, "coalesce_streams": True}
    return NotebookClient(notebook, kernel_name="python3", resources=place, **options).execute()


def run(book, engine, folder):
    notebook = saved()
    [cell] = (cell for cell in notebook.cells if "parameters" in cell.metadata.get("tags", ()))
    source, cell.source = cell.source, f"BOOK, ENGINE = {str(book)!r}, {engine!r}"
    execute(notebook, folder)
    cell.source = source
    return notebook


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", ())]


def printed(notebook):
    return [output.text for output in outputs(notebook) if output.output_type == "stream"]


def shown(notebook, kind):
    return [output.data[kind] for output in outputs(notebook) if kind in output.get("data", ())]


def test_the_book_from_a_url_gives_the_saved_outputs(engine, real_data, tmp_path, request):
    with serving(real_data) as address:
        notebook = run(f"{address}1342-0.txt", engine, tmp_path)
    assert len(shown(notebook, "image/png")) == 1
    bars = shown(notebook, "text/html")
    assert len(bars) == 5
    assert all('<progress value="1.000">' in bar for bar in bars)
    assert not any(tmp_path.iterdir())
    if request.config.getoption("refresh") and engine == "local":
        notebook.metadata = saved().metadata
        nbformat.write(notebook, NOTEBOOK)
    assert printed(notebook) == printed(saved())


def test_a_file_of_ones_own(tmp_path):
    book = LABS / "01-wordcount" / "data" / "lighthouse.txt"
    counts = Counter(re.findall(r"\w+(?:'\w+)*", book.read_text("utf-8").lower().replace("’", "'")))
    [(word, count)] = counts.most_common(1)
    assert printed(run(book, "local", tmp_path))[2].startswith(f"{count:>5}  {word}\n")


def test_a_failed_job_shows_the_cells_own_lines(tmp_path):
    cells = [
        "from mrlab import link\nhadoop = link.connect()\nhadoop.export('in', {'a': 0})",
        "def mapper(key, n):\n    print('saw', key)\n    yield key, 1 / n",
        "hadoop.mapreduce('in', 'out', mapper)",
    ]
    notebook = new_notebook(cells=list(map(new_code_cell, cells)))
    *_, error = outputs(execute(notebook, tmp_path, allow_errors=True))
    assert printed(notebook) == ["[mapper m_000000] saw a\n"]
    assert error.traceback == [
        "JobError: The mapper of task m_000000 failed.",
        "Traceback (most recent call last):",
        "  Cell In[2], line 3, in mapper",
        "    yield key, 1 / n",
        "ZeroDivisionError: division by zero",
        "It was given the key 'a' and the value 0.",
    ]


def test_the_url_is_that_of_the_pinned_book():
    settings, source = {}, catalogue().files["1342-0.txt"]
    exec(next(cell.source for cell in saved().cells if cell.cell_type == "code"), settings)
    assert settings["BOOK"] == f"{ORIGIN}/{source.repository}/{source.commit}/1342-0.txt"


@pytest.mark.parametrize("parts", [printed, lambda notebook: shown(notebook, "image/png")])
def test_the_chapter_shows_the_saved_outputs(parts):
    assert parts(saved())
    assert all(part.rstrip() in chapter() for part in parts(saved()))
