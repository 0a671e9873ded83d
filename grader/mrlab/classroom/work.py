"""Finds one student's scripts in whatever they handed in."""

import hashlib
import posixpath
import re
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import Literal

import msgspec

from mrlab.classroom import trees
from mrlab.classroom.trees import MB, Budget, Item, Unreadable
from mrlab.course.lab import ANSWERS, Lab
from mrlab.course.packing import MANIFEST
from mrlab.course.submission import is_shipped

FILE_BYTES = 1 * MB
TOTAL_BYTES = 16 * MB  # of all the files that could belong to the lab
SCRIPTS = 100
FOLDER_DEPTH = 24
ARCHIVE_DEPTH = 3
NOTES = 12
DOCUMENTS = (".md", ".markdown", ".txt", ".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages")

# What course systems, browsers and editors add to a file's name.
ADDITIONS = re.compile(
    r"(?:-\d+|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}| ?\(\d+\)){0,4}"
    r"(\.(?:py|args|md|json|zip))(?:\1|\.txt)?$",
    re.IGNORECASE,
)

type Problem = Literal["missing", "unreadable", "ambiguous"]
type Folders = dict[PurePosixPath, dict[str, Item]]


@dataclass(frozen=True, kw_only=True)
class Work:
    """A submission, tidied into a flat folder. With a `problem` there is nothing to grade."""

    files: dict[str, bytes] = field(default_factory=dict)
    problem: Problem | None = None
    notes: tuple[str, ...] = ()  # what was done to it
    doubts: tuple[str, ...] = ()  # what someone should look at; these explain a `problem`
    documents: tuple[str, ...] = ()  # other files that could hold the written answers
    course_version: str | None = None  # that `mrlab pack` saw
    modified: int = 0  # when the newest of the files handed in was written; larger is later

    @property
    def digest(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self.files, order="sorted")).hexdigest()

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in self.files.items():
            (folder / name).write_bytes(content)


class Manifest(msgspec.Struct):
    lab: str
    course_version: str | None = None


def read_work(path: Path, lab: Lab) -> Work:
    """The work in one student's folder or archive."""
    try:
        item = trees.on_disk(path.resolve())
        return find_work(item.children() if item.children else [item], lab)
    except Unreadable as error:
        return Work(problem="unreadable", doubts=(str(error),))


def find_work(items: Iterable[Item], lab: Lab) -> Work:
    with ExitStack() as stack:
        search = _Search(lab, stack)
        try:
            search.walk(items, PurePosixPath(), archives=0)
            work = search.choose()
        except Unreadable as error:
            return Work(problem="unreadable", doubts=(str(error),))
    return replace(
        work, notes=_brief(search.notes), doubts=_brief(search.doubts), modified=search.modified
    )


def plain_name(name: str) -> str:
    """`mapper-1.py`, `mapper (2).PY` and `mapper.py.txt` are all `mapper.py`."""
    return ADDITIONS.sub(lambda match: match[1].lower(), name, count=1)


def expected_name(name: str, lab: Lab) -> str | None:
    """The lab's file that `name` stands for, if any."""
    expected = {file.lower(): file for file in (*lab.files, ANSWERS, MANIFEST)}
    return expected.get(name.lower()) or expected.get(plain_name(name).lower())


def names_lab(folder: str, lab: Lab) -> bool:
    """Is this `01-wordcount`, `Word Count` or `lab1`?"""
    number, _, word = lab.name.lower().partition("-")
    squeezed = re.sub(r"[\W_]", "", folder.lower())
    if number.isdecimal() and re.fullmatch(rf"lab0*{int(number)}", squeezed):
        return True
    word = word if number.isdecimal() and word else lab.name.lower()
    return re.fullmatch(rf"(lab)?\d*{re.sub(r'[\W_]', '', word)}(zip)?", squeezed) is not None


def given_files(folder: Path | None, lab: Lab) -> dict[str, bytes]:
    """The lab's starter or solution, as if it had been handed in."""
    paths = [folder / name for name in (*lab.files, ANSWERS)] if folder else []
    return {path.name: path.read_bytes() for path in paths if path.is_file()}


def same_text(one: bytes, other: bytes) -> bool:
    return one.removeprefix(b"\xef\xbb\xbf").splitlines() == other.splitlines()


def _brief(sentences: list[str]) -> tuple[str, ...]:
    unique = [sentence[:500] for sentence in dict.fromkeys(sentences)]
    more = [f"And {len(unique) - NOTES} more."] if len(unique) > NOTES else []
    return (*unique[:NOTES], *more)


class _Search:
    def __init__(self, lab: Lab, stack: ExitStack) -> None:
        self.lab = lab
        self.stack = stack
        self.budget = Budget()
        self.folders: Folders = {}
        self.contents: dict[PurePosixPath, bytes] = {}
        self.bytes_read = 0
        self.damaged = False
        self.modified = 0
        self.notes: list[str] = []
        self.doubts: list[str] = []

    def walk(self, items: Iterable[Item], folder: PurePosixPath, archives: int) -> None:
        for item in items:
            self.budget.count(1)
            path = folder / item.name
            if item.open and not archives:
                self.modified = max(self.modified, item.modified)
            if item.children and len(path.parts) > FOLDER_DEPTH:
                self.skip(f"{item.name} is more than {FOLDER_DEPTH} folders deep.")
            elif item.children:
                self.walk(item.children(), path, archives)
            elif item.is_archive and archives == ARCHIVE_DEPTH:
                self.skip(f"{path} is inside {ARCHIVE_DEPTH} other archives.")
            elif item.is_archive:
                try:
                    self.budget.count(100)  # so that at most a thousand are opened
                    inside = trees.unpack(item, self.budget, self.stack)
                except Unreadable as error:
                    self.skip(str(error))
                else:
                    self.walk(inside, path, archives + 1)
            elif item.name.lower().endswith(trees.FOREIGN_ARCHIVES):
                self.skip(f"{path} is not a zip or a tar.gz. Unpack it first.")
            elif item.open:
                siblings = self.folders.setdefault(folder, {})
                name = item.name
                if name in siblings:  # an archive can hold one name twice
                    name = f"{path.stem} ({len(siblings)}){path.suffix}"
                siblings[name] = item

    def skip(self, reason: str) -> None:
        self.damaged = True
        self.doubts.append(reason)

    def read(self, path: PurePosixPath) -> bytes | None:
        """A file's content; None for a link to anything but another file of the submission."""
        item: Item | None = self.folders[path.parent][path.name]
        if item and item.is_link:
            target = path.parent / item.read(FILE_BYTES).decode(errors="replace")
            target = PurePosixPath(posixpath.normpath(target))
            item = self.folders.get(target.parent, {}).get(target.name)
        if not item or item.is_link:
            self.skip(f"{path} is a link that leads to no file of the submission.")
            return None
        if path not in self.contents:
            self.contents[path] = item.read(FILE_BYTES)
            self.bytes_read += len(self.contents[path])
            if self.bytes_read > TOTAL_BYTES:
                raise Unreadable(f"The scripts add up to more than {TOTAL_BYTES // MB} MB.")
        return self.contents[path]

    def choose(self) -> Work:
        folders = self.without_given(self.without_other_labs(self.lab_folders()))
        candidates = self.candidates(folders)
        files = {}
        ambiguous = False
        for name, paths in sorted(candidates.items()):
            versions = {path: text for path in paths if (text := self.read(path)) is not None}
            if len({tuple(text.splitlines()) for text in versions.values()}) > 1:
                ambiguous = True
                self.doubts.append(f"{name} could be {' or '.join(map(str, versions))}.")
            elif versions:
                path = min(versions, key=lambda path: (path.name != name, len(path.parts), path))
                files[name] = versions[path]
                if path.name != name:
                    self.notes.append(f"{path.name} was taken as {name}.")
        if ambiguous:
            return Work(problem="ambiguous")
        if len(files) > SCRIPTS:
            raise Unreadable(f"The submission holds more than {SCRIPTS} scripts.")
        return self.conclude(files, folders)

    def conclude(self, files: dict[str, bytes], folders: list[PurePosixPath]) -> Work:
        scripts = dict.fromkeys(name for step in self.lab.steps for name in step.scripts)
        absent = [name for name in scripts if name not in files]
        if absent and (files or not self.damaged):
            others = [
                name
                for folder in folders or self.folders
                for name in self.folders[folder]
                if not expected_name(name, self.lab) and (not folders or ".py" in name.lower())
            ]
            there = f" Other files: {', '.join(others[:8])}." if others else ""
            remarks = self.doubts if others or not files else self.notes
            remarks.append(f"There is no {' or '.join(absent)}.{there}")
        if not files:
            return Work(problem="unreadable" if self.damaged else "missing")
        packed = next(filter(None, map(self.manifest, folders)), None)
        version = packed.course_version if packed else None
        return Work(files=files, documents=self.documents(folders), course_version=version)

    def documents(self, folders: list[PurePosixPath]) -> tuple[str, ...]:
        """Those beside or above the scripts, and any file that is called answers."""
        near = {place for folder in folders for place in (folder, *folder.parents)}
        names = [
            name
            for folder, items in self.folders.items()
            for name in items
            if not expected_name(name, self.lab) and name != "README.md"
            if "answer" in name.lower() or (folder in near and name.lower().endswith(DOCUMENTS))
        ]
        return _brief(names)

    def lab_files(self, folder: PurePosixPath) -> Mapping[PurePosixPath, str]:
        names = {folder / name: expected_name(name, self.lab) for name in self.folders[folder]}
        return {path: name for path, name in names.items() if name and name != MANIFEST}

    def lab_folders(self) -> list[PurePosixPath]:
        return [folder for folder in self.folders if self.lab_files(folder)]

    def manifest(self, folder: PurePosixPath) -> Manifest | None:
        for name in self.folders[folder]:
            if expected_name(name, self.lab) == MANIFEST:
                try:
                    return msgspec.json.decode(self.read(folder / name) or b"", type=Manifest)
                except msgspec.DecodeError, UnicodeError, RecursionError:
                    self.notes.append(f"{folder / name} is damaged.")
        return None

    def without_other_labs(self, folders: list[PurePosixPath]) -> list[PurePosixPath]:
        """Several labs have a mapper.py, and a whole workspace holds them all."""
        ours = {
            path
            for folder in self.folders
            for path in (folder, *folder.parents)
            if names_lab(path.name, self.lab)
        }
        workspaces = {path.parent for path in ours if not path.name.lower().endswith(".zip")}
        kept = []
        for folder in folders:
            packed = self.manifest(folder)
            lineage = (folder, *folder.parents[:-1]) if folder.parts else ()
            if packed and packed.lab != self.lab.name:
                remarks = self.doubts if len(folders) == 1 else self.notes
                remarks.append(f"{folder.name or 'This'} was packed for the lab {packed.lab}.")
            elif any(path.parent in workspaces and path not in ours for path in lineage):
                self.notes.append(f"{folder} was left out: another folder is named for this lab.")
            else:
                kept.append(folder)
        return kept

    def without_given(self, folders: list[PurePosixPath]) -> list[PurePosixPath]:
        """A copy of the course holds the starter and the solution beside the student's work."""
        for source in (self.lab.solution, self.lab.starter):
            if len(folders) < 2:
                break
            given = given_files(source, self.lab)
            own = [
                folder
                for folder in folders
                if not all(
                    name in given and same_text(self.read(path) or b"", given[name])
                    for path, name in self.lab_files(folder).items()
                )
            ]
            if source == self.lab.solution:  # the student's own may equal it too
                own = [f for f in folders if f in own or f.name.lower() != "solution"]
            folders = own or folders
        return folders

    def candidates(self, folders: list[PurePosixPath]) -> dict[str, list[PurePosixPath]]:
        """For each name in the tidy folder, the files that could have it."""
        found: dict[str, list[PurePosixPath]] = {}
        for folder in folders:
            here = self.folders[folder]
            expected = self.lab_files(folder)
            has_scripts = any(name.endswith(".py") for name in expected.values())
            for path in (folder / name for name in here):
                name = expected.get(path) or plain_name(path.name)
                if path in expected:
                    found.setdefault(name, []).append(path)
                elif not (has_scripts and name.endswith(".py")):
                    continue
                elif _is_module(name) and (name == path.name or name not in here):
                    found.setdefault(name, []).append(path)
                else:
                    self.notes.append(f"{path.name} was left out: no import could name it.")
        return found


def _is_module(name: str) -> bool:
    return is_shipped(name) and len(name.encode()) < 200
