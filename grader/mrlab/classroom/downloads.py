"""Splits what a course system lets an instructor download into one submission per student."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from mrlab.classroom import trees
from mrlab.classroom.submitters import METADATA, read_submitters
from mrlab.classroom.trees import Item, Unreadable
from mrlab.classroom.work import Work, expected_name, find_work, names_lab, plain_name
from mrlab.course.lab import Lab
from mrlab.errors import MrlabError

type System = Literal["canvas", "moodle", "gradescope", "folders"]

# The first match wins, so that nothing in the student's own file name can change whose it is.
PREFIX = re.compile(
    r"""(?:
        (?P<anonymous_late>LATE_)?anon_(?:(?P<anonymous_late_too>LATE)_)?(?P<anonymous>[A-Za-z0-9]{5})_
        (?:(?P<anonymous_upload>\d{1,18})_|(?=(?:text|link)\.html$))
      | (?P<name>.*?)(?P<late>_LATE|_late)?_(?P<id>\d{1,18})_
        (?: (?P<moodle>assignsubmission_[a-z]+)(?:_|$)
          | (?P<upload>\d{1,18})_
          | (?=(?:text|link)\.html$) )
    )(?P<file>.*)""",
    re.VERBOSE | re.DOTALL,
)

# Feedback gets the name of an upload, so under that of a PDF, say, it would not open.
CARRY_FEEDBACK = (".py", ".args", ".md", ".txt", ".html", *trees.ARCHIVES, *trees.FOREIGN_ARCHIVES)

# Folders that one student keeps side by side, and that are not classmates.
DRAFT = re.compile(r"(?i)src|old|new|backup|final|starter|solution|(v|version|attempt|try).?\d+")


@dataclass(frozen=True, kw_only=True)
class Student:
    id: str  # the course system's, or the folder's name
    name: str = ""
    email: str = ""
    system: System = "folders"

    @property
    def label(self) -> str:
        return f"{self.name} ({self.id})" if self.name else self.id


@dataclass(frozen=True, kw_only=True)
class HandIn:
    student: Student
    work: Work
    late: bool | None = None  # None where the download does not say
    submitted: str = ""
    number: int = 0  # Canvas's or Gradescope's, which is larger for a later submission
    upload: str = ""  # Canvas's name for one of the files, to which feedback is attached
    team: str = ""  # shared by those who handed in together


@dataclass
class _Pile:
    """One student's part of the download, not yet read."""

    submission: HandIn
    feedback_upload: int = 0  # the number of `submission.upload`
    items: list[tuple[int, Item]] = field(default_factory=list)


@dataclass(frozen=True)
class Download:
    piles: list[_Pile]
    strays: list[str]  # files that belong to no student
    lab: Lab

    @property
    def students(self) -> list[Student]:
        return [pile.submission.student for pile in self.piles]

    def read(self, only: set[Student] | None = None) -> Iterator[HandIn]:
        for pile in self.piles:
            if only is None or pile.submission.student in only:
                yield _read(pile, self.lab)


@contextmanager
def open_download(path: Path, lab: Lab, *, leave_out: Path | None = None) -> Iterator[Download]:
    """`leave_out` is the folder of results, which may lie among the submissions."""
    try:
        if path.is_dir():
            top = trees.on_disk(path.resolve())
            assert top.children
            items = top.children()
            if leave_out and leave_out.resolve().is_relative_to(path.resolve()):
                inside = leave_out.resolve().relative_to(path.resolve()).parts[:1]
                items = [item for item in items if (item.name,) != inside]
            yield _split(items, lab, path)
        elif not path.exists():
            raise MrlabError(f"There is no {path}. Name the download's zip, or a folder.")
        else:
            with trees.reading(str(path)):
                archive = zipfile.ZipFile(path)
            with archive:
                yield _split(trees.list_zip(archive), lab, path)
    except Unreadable as error:
        raise MrlabError(f"{error} Download it again, or unpack it and name the folder.") from None


def _split(items: list[Item], lab: Lab, path: Path) -> Download:
    items = _unwrap(items, lab)
    if any(item.open and expected_name(item.name, lab) for item in items) and not any(
        map(_is_students, items)
    ):
        raise MrlabError(
            f"{path} is one student's work. Put it in a folder, under the student's name or id, "
            "and grade that folder."
        )
    if metadata := next((item for item in items if item.name == METADATA and item.open), None):
        return Download(_gradescope_piles(items, metadata), [], lab)

    piles: dict[str, _Pile] = {}
    strays = []
    for item, match in zip(items, _prefixes(items), strict=True):
        if match:
            submission, upload = _from_prefix(match, item)
            key = submission.student.id
            own = replace(item, name=match["file"] or match["moodle"] or item.name)
        elif _is_students(item):
            submission, upload = HandIn(student=Student(id=_stem(item)), work=Work()), 0
            key, own = submission.student.id.casefold(), item
        else:
            strays.append(item.name)
            continue
        pile = piles.setdefault(key, _Pile(submission))
        if upload > pile.submission.number:
            pile.submission = replace(submission, upload=pile.submission.upload)
        if upload > pile.feedback_upload and item.name.lower().endswith(CARRY_FEEDBACK):
            pile.feedback_upload = upload
            pile.submission = replace(pile.submission, upload=item.name)
        pile.items.append((upload, own))
    if not piles:
        raise MrlabError(
            f"{path} holds no submissions. Name a Canvas, Moodle or Gradescope download, or a "
            "folder with one folder or zip per student."
        )
    return Download(list(piles.values()), strays, lab)


def _is_students(item: Item) -> bool:
    archives = trees.ARCHIVES + trees.FOREIGN_ARCHIVES
    return bool(item.children) or item.is_link or item.name.lower().endswith(archives)


def _stem(item: Item) -> str:
    if not item.children:
        for suffix in trees.ARCHIVES + trees.FOREIGN_ARCHIVES:
            if item.name.lower().endswith(suffix):
                return item.name[: -len(suffix)].strip()
    return item.name.strip() or item.name


def _unwrap(items: list[Item], lab: Lab) -> list[Item]:
    """Steps into a lone folder that holds the class. One that holds a student's work stays."""
    inside = items
    for _ in range(4):
        folders = list(filter(_is_students, inside))
        if len(folders) != 1 or not folders[0].children or any(_prefixes(inside)):
            break
        inside = folders[0].children()
        if any(_prefixes(inside)) or any(item.name == METADATA for item in inside):
            return inside
        names = [item.name for item in inside]
        if any(expected_name(n, lab) or names_lab(n, lab) or DRAFT.fullmatch(n) for n in names):
            break
        works = (find_work([item], lab) for item in inside if _is_students(item))
        with_work = (work for work in works if work.problem != "missing")
        if next(with_work, None) and next(with_work, None):
            return inside
    return items


def _prefixes(items: list[Item]) -> list[re.Match[str] | None]:
    """What Canvas or Moodle put in front of each name."""
    matches = [PREFIX.fullmatch(item.name) for item in items]
    # `a_2027_01_lab.zip` beside `b_2027_01_lab.zip` only looks like Canvas's.
    names: dict[str, set[str]] = {}
    for match in matches:
        if match and match["upload"]:
            names.setdefault(match["id"], set()).add(match["name"])
    return [
        None
        if match and not match["moodle"] and (item.children or len(names.get(match["id"], ())) > 1)
        else match
        for item, match in zip(items, matches, strict=True)
    ]


def _from_prefix(match: re.Match[str], item: Item) -> tuple[HandIn, int]:
    if match["moodle"]:
        student = Student(id=match["id"], name=match["name"], system="moodle")
        return HandIn(student=student, work=Work()), 0
    upload = int(match["upload"] or match["anonymous_upload"] or 0)
    submission = HandIn(
        student=Student(
            id=match["id"] or match["anonymous"], name=match["name"] or "", system="canvas"
        ),
        work=Work(),
        late=any(match.group("late", "anonymous_late", "anonymous_late_too")),
        number=upload,
    )
    return submission, upload


def _gradescope_piles(items: list[Item], metadata: Item) -> list[_Pile]:
    listed = read_submitters(metadata)
    folders = {_stem(item): item for item in items if _is_students(item)}
    piles: dict[str, _Pile] = {}
    for folder in sorted(listed.keys() | folders.keys(), key=lambda name: (len(name), name)):
        people, created = listed.get(folder, ([], ""))
        for person in people or [{}]:
            student = Student(
                id=person.get("sid") or person.get("email") or person.get("name") or folder,
                name=person.get("name", ""),
                email=person.get("email", ""),
                system="gradescope",
            )
            other = piles.get(student.id)
            if other and other.submission.student.email != student.email:  # a mistyped SID
                student = replace(student, id=student.email or folder)
            number = folder.rpartition("_")[2]
            submission = HandIn(
                student=student,
                work=Work(),
                submitted=created,
                number=int(number) if number.isdecimal() else 0,
                team=folder if len(people) > 1 else "",
            )
            own = [(0, folders[folder])] if folder in folders else []
            piles[student.id] = _Pile(submission, items=own)
    return list(piles.values())


def _read(pile: _Pile, lab: Lab) -> HandIn:
    # Canvas numbers its uploads in order, so the last of a name replaces the others.
    latest: dict[str, Item] = {}
    notes = []
    for upload, item in sorted(pile.items, key=lambda pair: pair[0]):
        name = plain_name(item.name).lower() if upload else item.name
        if name in latest:
            notes.append(f"{item.name} was uploaded after {latest[name].name}, and replaces it.")
        latest[name] = item
    items = list(latest.values())
    try:
        if len(items) == 1 and items[0].children:
            items = items[0].children()
        if len(items) == 1 and items[0].is_link and not expected_name(items[0].name, lab):
            raise Unreadable(f"{items[0].name} is a link, and links are not followed.")
    except Unreadable as error:
        work = Work(problem="unreadable", doubts=(str(error),))
    else:
        work = find_work(items, lab)
    return replace(pile.submission, work=replace(work, notes=(*notes, *work.notes)))
