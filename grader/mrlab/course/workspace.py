"""A student's workspace: a folder per lab, with the starters, the text and the sample data."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path

from mrlab.course.lab import Lab
from mrlab.course.public import reading, starters
from mrlab.errors import MrlabError
from mrlab.files import draft_of, free_name
lazy from mrlab.course.course import Course

# Marks a workspace, and holds the checksum of each file as it was handed out.
RECORD = Path(".mrlab/workspace.json")


def init_workspace(course: Course, root: Path) -> tuple[list[Path], list[Path]]:
    """Writes what is not there yet. Returns the files that were written, and those kept."""
    record = root / RECORD
    handed_out = json.loads(record.read_text("utf-8"))["files"] if record.is_file() else {}
    written, kept = [], []
    for lab in course.labs:
        for name, source in lab_files(lab):
            target = root / lab.name / name
            if target.exists(follow_symlinks=False):
                kept.append(target)
                continue
            content = source.read_bytes()
            with draft_of(target) as draft:
                draft.write_bytes(content)
            handed_out[f"{lab.name}/{name}"] = hashlib.sha256(content).hexdigest()
            written.append(target)
    with draft_of(record) as draft:
        draft.write_text(json.dumps({"format": 1, "files": handed_out}, indent=1), "utf-8")
    return written, kept


def lab_files(lab: Lab) -> Iterator[tuple[str, Path]]:
    """What a student gets of a lab, by its path in the lab's folder of the workspace."""
    every = {name for step in lab.all_steps for name in (*step.scripts, step.args_file)}
    switched_off = every - set(lab.files)
    for path in starters(lab):
        if path.name not in switched_off:
            yield path.name, path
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
    with draft_of(target) as draft:
        draft.write_bytes(content)
    return kept
