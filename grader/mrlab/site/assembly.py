"""Gathers the site's pages in one folder: `docs/`, each lab's text, and what the code generates."""

import tempfile
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from click import Group

from mrlab.bundle import bundled
from mrlab.course.course import Course
from mrlab.editor import write_editor
from mrlab.site import commands, diagnoses, labs, notebook
from mrlab.site.links import relink
from mrlab.site.markdown import as_text, replace_in_prose


def assemble(course: Course, app: Group, folder: Path) -> None:
    places = dict(_places(course))
    tutorials = {lab.folder / "README.md": lab for lab in course.labs}
    files = _editor_files(course)
    for source, place in places.items():
        if source.suffix == ".md":
            lab = tutorials.get(source)
            text = labs.tutorial(lab) if lab else source.read_text("utf-8")
            files[place] = _fill(relink(text, source, places), place, course, app).encode()
        else:
            files[place] = source.read_bytes()
    _mirror(files, folder)


def _fill(text: str, place: str, course: Course, app: Group) -> str:
    """A page asks for generated text with a comment, such as <!-- generated: labs -->."""
    makers: dict[str, Callable[[], str]] = {
        "title": lambda: as_text(course.title),
        "version": lambda: as_text(course.version),
        "labs": lambda: labs.overview(course, place),
        "diagnoses": lambda: diagnoses.reference(course),
        "commands": lambda: commands.reference(app),
        "notebook": notebook.chapter,
    }
    mark = f"<!-- generated: ({'|'.join(makers)}) -->"
    return replace_in_prose(mark, lambda found: makers[found[1]](), text)


def _places(course: Course) -> Iterator[tuple[Path, str]]:
    """Each file to publish, and its path on the site. Of a lab, only the text and its figures."""
    docs = bundled("docs")
    for path in _files_in(docs):
        yield path, path.relative_to(docs).as_posix()
    for lab in course.labs:
        yield lab.folder / "README.md", labs.page_of(lab)
        for path in _files_in(lab.folder / "figures"):
            yield path, f"labs/{lab.name}/{path.relative_to(lab.folder).as_posix()}"


def _editor_files(course: Course) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as name:
        top = Path(name)
        write_editor(course.labs, top / "assets" / "editor")
        return {path.relative_to(top).as_posix(): path.read_bytes() for path in _files_in(top)}


def _files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("[!.]*") if path.is_file())


def _mirror(files: Mapping[str, bytes], folder: Path) -> None:
    """Touches only what has changed, since `mkdocs serve` builds again at each change."""
    for path in _files_in(folder):
        if path.relative_to(folder).as_posix() not in files:
            path.unlink()
    for place, content in files.items():
        path = folder / place
        if not path.is_file() or path.read_bytes() != content:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
