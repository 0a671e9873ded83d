"""A student's workspace: a folder per lab, with the starters, the text and the sample data."""

import hashlib
import json
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from mrlab.course.lab import ANSWERS, Lab
from mrlab.course.public import reading, starters
from mrlab.errors import MrlabError
from mrlab.files import free_name, write_files
lazy from mrlab.course.course import COURSE_PATH, Course

# Marks a workspace, and holds the checksum of each file as it was handed out.
RECORD = Path(".mrlab/workspace.json")
# Holds the newer version of each file that a student has edited.
NEWER = Path(".mrlab/new")


@dataclass
class Delivery:
    """What became of each file, by its path in the workspace."""

    added: list[str] = field(default_factory=list)
    renewed: list[str] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)  # the student's, though there is a newer one
    kept: list[str] = field(default_factory=list)
    retired: list[str] = field(default_factory=list)


def init_workspace(course: Course, root: Path) -> Delivery:
    """Writes what is not there yet."""
    if any((root / lab.name).resolve() == lab.folder for lab in course.labs):
        raise MrlabError(f"{root} holds the labs themselves. Give the workspace its own folder.")
    delivery = deliver(workspace_files(course), root, renew=False)
    if course.file and not course.file.is_relative_to(root.resolve()):
        write_files(
            root, {str(COURSE_PATH): os.fsencode(os.path.relpath(course.file, root.resolve()))}
        )
    return delivery


def deliver(files: Mapping[str, Path], root: Path, *, renew: bool) -> Delivery:
    """With `renew`, a file is replaced if it is still, byte for byte, as it was handed out."""
    handed_out, delivery = _handed_out(root), Delivery()
    for name, source in files.items():
        target, content = root / name, source.read_bytes()
        checksum = hashlib.sha256(content).hexdigest()
        if not target.exists(follow_symlinks=False):
            write_files(root, {name: content})
            delivery.added.append(name)
        elif not renew:
            delivery.kept.append(name)
            continue
        elif checksum in (handed_out.get(name), present := _checksum(target)):
            delivery.kept.append(name)
        elif present and present == handed_out.get(name):
            write_files(root, {name: content})
            delivery.renewed.append(name)
        else:
            write_files(root / NEWER, {name: content})
            delivery.outdated.append(name)
        handed_out[name] = checksum
    if renew:
        delivery.retired = [name for name in handed_out if name not in files]
        handed_out = {name: handed_out[name] for name in files}
    record = json.dumps({"format": 1, "files": handed_out}, indent=1)
    write_files(root, {str(RECORD): record.encode()})
    return delivery


def _handed_out(root: Path) -> dict[str, str]:
    """Without a readable record, every file counts as the student's."""
    try:
        return dict(json.loads((root / RECORD).read_bytes())["files"])
    except FileNotFoundError, ValueError, LookupError, TypeError:
        return {}


def _checksum(path: Path) -> str | None:
    is_plain = path.is_file(follow_symlinks=False)
    return hashlib.sha256(path.read_bytes()).hexdigest() if is_plain else None


def workspace_files(course: Course) -> dict[str, Path]:
    return {f"{lab.name}/{name}": path for lab in course.labs for name, path in lab_files(lab)}


def lab_files(lab: Lab) -> Iterator[tuple[str, Path]]:
    """What a student gets of a lab, by its path in the lab's folder of the workspace."""
    every = {name for step in lab.all_steps for name in (*step.scripts, step.args_file)}
    switched_off = every - set(lab.files)
    for path in starters(lab):
        if path.name not in (*switched_off, ANSWERS):
            yield path.name, path
    if lab.written_points:
        yield ANSWERS, lab.blank_answers
    for path in reading(lab):
        yield path.relative_to(lab.folder).as_posix(), path


def find_workspace() -> Path | None:
    here = Path.cwd()
    return next((folder for folder in (here, *here.parents) if (folder / RECORD).is_file()), None)


def lab_here(course: Course) -> Lab | None:
    """The lab whose folder we stand in."""
    here, root = Path.cwd(), find_workspace()
    names = here.relative_to(root).parts[:1] if root else [here.name]
    return next((lab for lab in course.labs if lab.name in names), None)


def scripts_folder(lab: Lab, given: Path | None, *, solution: bool = False) -> Path:
    """Where the scripts to run are."""
    if solution:
        if given:
            raise MrlabError("Give a folder or --solution, not both.")
        return solution_folder(lab)
    if given:
        # A whole workspace stands for its folder for this lab.
        return given / lab.name if (given / RECORD).is_file() else given
    if root := find_workspace():
        if not (root / lab.name).is_dir():
            raise MrlabError(f"{root} has no folder {lab.name}. To add it: mrlab init {root}")
        return root / lab.name
    if any(Path(name).is_file() for name in lab.files):
        return Path()
    if Path(lab.name).is_dir() and not Path(lab.name, "lab.toml").exists():
        return Path(lab.name)
    raise MrlabError(
        "This folder is not in a workspace. Name the folder that holds your scripts, "
        "or start a workspace: mrlab init my-labs && cd my-labs"
    )


def solution_folder(lab: Lab) -> Path:
    if not lab.solution:
        raise MrlabError(f"This course comes without solutions. Try: mrlab hint {lab.name}")
    return lab.solution


def reset_file(lab: Lab, folder: Path, name: str) -> Path | None:
    """Puts a starter back. Returns where the old file is kept, if there was one to keep."""
    given = dict(lab_files(lab))
    if name not in given:
        raise MrlabError(f"{lab.name} has no starter {name}. It has: {', '.join(given)}")
    target, content, kept = folder / name, given[name].read_bytes(), None
    if target.exists() and target.read_bytes() != content:
        kept = target.rename(free_name(target.with_name(f"{target.name}.old")))
    write_files(folder, {name: content})
    return kept
