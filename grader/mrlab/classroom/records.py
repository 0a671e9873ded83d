"""What the folder of results remembers between runs.

Each student is one file, which is replaced in one step, so a kill at any moment loses nothing.
"""

import fcntl
import hashlib
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from mrlab.classroom.downloads import HandIn, Student
from mrlab.classroom.work import Work
from mrlab.errors import MrlabError
from mrlab.files import draft_of
from mrlab.results import Result

FORMAT = 1
OUTPUTS = "grades.csv gradebook.csv class.html answers.html feedback.zip reports work"


@dataclass(frozen=True, kw_only=True)
class Record:
    format: int = FORMAT
    submission: HandIn
    earlier: tuple[HandIn, ...] = ()  # replaced by later downloads, oldest first
    passed_over: str = ""  # why the latest download did not replace `submission`
    correction: Work | None = None  # the instructor's, which is graded instead
    corrected_work: str = ""  # the digest of the work that it was made for
    result: Result | None = None
    error: str = ""  # a fault of ours that left no result
    graded_work: str = ""  # the digests that `result` holds for
    graded_setup: str = ""

    @property
    def work(self) -> Work:
        return self.correction or self.submission.work

    @property
    def current_result(self) -> Result | None:
        return self.result if self.graded_work == self.work.digest else None

    def needs_grading(self, setup: str) -> bool:
        result = self.current_result
        is_done = result and not result.has_error and self.graded_setup == setup
        return not (self.work.problem or is_done)


@dataclass(frozen=True, kw_only=True)
class State:
    format: int = FORMAT
    lab: str
    course_file: str = ""  # the last course.toml that shaped the lab
    gradebook: bytes | None = None  # the last export given, so that its copy never goes stale
    column: str | None = None
    scores: dict[str, float | None] = field(default_factory=dict)  # as last reported
    maximum: float | None = None  # of those scores


@dataclass(frozen=True, kw_only=True)
class _Maxima:
    format: int = FORMAT
    rows: dict[str, float] = field(default_factory=dict)


class _Versioned(msgspec.Struct):
    format: int


def file_name(student: str) -> str:
    """A name that any file system takes."""
    return re.sub(r"[^\w@.-]+", "_", student).strip(".-_").encode()[:80].decode(errors="ignore")


def write_whole(path: Path, content: bytes) -> None:
    """Readers find the old file or the new one, never a part."""
    with draft_of(path) as draft:
        draft.write_bytes(content)


def merge(old: Record | None, new: HandIn, *, force: bool = False) -> Record:
    """Takes in a student's part of a download. Work is replaced only by newer work."""
    if old is None:
        return Record(submission=new)
    kept = old.submission
    if new.student.system == "folders":  # such as work that came by email
        new = replace(new, student=kept.student, upload=kept.upload)
    if new.work.digest == kept.work.digest and not kept.work.problem:
        return replace(old, submission=max(new, kept, key=lambda s: s.number), passed_over="")
    if kept.work.problem:
        return replace(old, submission=new, passed_over="")
    if new.work.problem:
        why = " ".join(new.work.doubts)
        return replace(old, passed_over=f"Earlier work was kept; the latest cannot be used. {why}")
    if not force and _is_older(new, old):
        return replace(old, passed_over="The download holds older work; the newer was kept.")
    earlier = (*(s for s in old.earlier if s.work.digest != kept.work.digest), kept)
    return replace(old, submission=new, earlier=earlier, passed_over="")


def _is_older(new: HandIn, old: Record) -> bool:
    kept = old.submission
    if new.number and kept.number:
        return new.number < kept.number
    # Files' times say little, since copying changes them. They only tell an old download that is
    # graded again from a student who went back to an old version.
    return any(
        seen.work.digest == new.work.digest
        and new.work.modified <= max(seen.work.modified, kept.work.modified - 1)
        for seen in old.earlier
    )


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._private = folder / "private"
        self.seed_file = self._private / "seed"

    @contextmanager
    def open(self, lab: str, course_file: Path | None = None) -> Iterator[State]:
        """Holds the folder for one run."""
        self._claim()
        with (self._private / "lock").open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise MrlabError(
                    f"Another `mrlab grade` is using {self.folder}. Wait for it to end."
                ) from None
            state = self._read(self._private / "state.json", State) or State(lab=lab)
            if state.lab != lab:
                raise MrlabError(
                    f"{self.folder} holds the results of {state.lab}. Give {lab} its own --out."
                )
            if state.course_file and not course_file:
                raise MrlabError(
                    f"{self.folder} follows {state.course_file}, and here the built-in course's "
                    "points would hold. Run the command in your course's folder."
                )
            self.save_state(state := replace(state, course_file=str(course_file or "")))
            yield state

    def _claim(self) -> None:
        taken = [name for name in OUTPUTS.split() if (self.folder / name).exists()]
        if taken and not self._private.is_dir():
            raise MrlabError(
                f"Grading would overwrite {self.folder / taken[0]}. Name a new folder with --out."
            )
        try:
            self._private.mkdir(mode=0o700, parents=True, exist_ok=True)
            # The folder may lie in a course's repository, which students can often read.
            (self._private / ".gitignore").write_text("*\n")
        except OSError as error:
            raise MrlabError(
                f"{self.folder} cannot be written: {error.strerror}. Name another with --out."
            ) from None

    def seed(self, first: int | None = None) -> int:
        """On first use it becomes `first`, or else is made at random."""
        path = self.seed_file
        if not path.exists():
            write_whole(path, b"%d\n" % (secrets.randbits(128) if first is None else first))
        try:
            return int(path.read_bytes())
        except ValueError:
            raise MrlabError(
                f"{path} must hold one whole number. Delete it to regrade with a new seed."
            ) from None

    def save_state(self, state: State) -> None:
        write_whole(self._private / "state.json", msgspec.json.encode(state))

    def first_maxima(self, rows: dict[str, float]) -> dict[str, float]:
        """For each row of overrides.csv, its step's maximum when the row was first read."""
        path = self._private / "maxima.json"
        seen = (self._read(path, _Maxima) or _Maxima()).rows
        first = {row: seen.get(row, maximum) for row, maximum in rows.items()}
        write_whole(path, msgspec.json.encode(_Maxima(rows=first)))
        return first

    def load(self, student: str) -> Record | None:
        return self._read(self._path(student), Record)

    def save(self, record: Record) -> None:
        write_whole(self._path(record.submission.student.id), msgspec.json.encode(record))

    def records(self) -> Iterator[Record]:
        for path in sorted((self._private / "students").glob("[!.]*.json")):
            if record := self._read(path, Record):
                yield record

    def students(self) -> list[Student]:
        return [record.submission.student for record in self.records()]

    def _path(self, student: str) -> Path:
        # The digest tells apart ids that a file system would not.
        digest = hashlib.sha256(student.encode()).hexdigest()[:12]
        return self._private / "students" / f"{file_name(student)}-{digest}.json"

    def _read[T](self, path: Path, kind: type[T]) -> T | None:
        try:
            content = path.read_bytes()
            if msgspec.json.decode(content, type=_Versioned).format > FORMAT:
                raise MrlabError(f"A newer mrlab wrote {self.folder}. Upgrade mrlab.")
            return msgspec.json.decode(content, type=kind)
        except FileNotFoundError:
            return None
        except msgspec.DecodeError as error:
            raise MrlabError(
                f"{path} is damaged ({error}). Delete it, and grade the download again."
            ) from None
