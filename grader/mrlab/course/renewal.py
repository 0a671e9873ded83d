"""Installs an unpacked handout into a workspace, new or old."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import msgspec

from mrlab.course.course import COURSE_FILE, HANDED_OUT, load_course
from mrlab.course.edition import EDITION_FILE, Edition, differences
from mrlab.course.workspace import NEWER, Delivery, deliver, workspace_files
from mrlab.files import visible_files


def install_handout(handout: Path, root: Path) -> list[str]:
    """Returns what to tell the student."""
    source, home = handout / "course", root / HANDED_OUT
    old, new = _edition(home) if (home / EDITION_FILE).is_file() else None, _edition(source)
    files = workspace_files(load_course(source / COURSE_FILE))
    files |= {path.relative_to(handout).as_posix(): path for path in _data_in(handout)}
    delivery = deliver(files, root, renew=True)
    _replace_folder(home, source)
    if not old:
        return [f"Installed {new.title}, version {new.version}, in {root}", *_told(delivery)]
    changes = [*differences(old, new), *(f"added {name}" for name in delivery.added)]
    changes += _told(delivery)
    title = f"{new.title} in {root}: version {old.version} is now version {new.version}"
    return [title, *(f"  {line}" for line in changes or ["nothing has changed"])]


def _data_in(handout: Path) -> list[Path]:
    return visible_files(handout, "data/**/*")


def _edition(folder: Path) -> Edition:
    return msgspec.json.decode((folder / EDITION_FILE).read_bytes(), type=Edition)


def _told(delivery: Delivery) -> Iterator[str]:
    yield from (f"renewed {name}" for name in delivery.renewed)
    yield from (f"kept your {name}; the new one is {NEWER / name}" for name in delivery.outdated)
    yield from (f"{name} is no longer in the course, and stays" for name in delivery.retired)


def _replace_folder(folder: Path, source: Path) -> None:
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = shutil.copytree(source, Path(scratch, "new"))
        if folder.exists():
            folder.rename(Path(scratch, "old"))
        draft.rename(folder)
