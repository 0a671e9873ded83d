"""Writes all that the instructor reads or uploads, from the records."""

import hashlib
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from mrlab.classroom.console import Display
from mrlab.classroom.feedback import Reporter
from mrlab.classroom.members import Members
from mrlab.classroom.overview import Overview
from mrlab.classroom.records import Record, file_name, write_whole
from mrlab.classroom.sheets import printable
from mrlab.classroom.similarity import Comparison
from mrlab.classroom.standings import Standing, grades_csv
from mrlab.classroom.work import given_files
from mrlab.course.course import Course
from mrlab.course.lab import ANSWERS, Lab
from mrlab.course.text import decode
from mrlab.errors import MrlabError
from mrlab.files import draft_of, free_name
from mrlab.reports.html import environment

ANSWER_CHARACTERS = 20_000  # on the page of answers; work/ has the whole file


def write_outputs(
    members: Members, course: Course, lab: Lab, setup: str, strays: list[str], display: Display
) -> Overview:
    """`setup` is the digest that an up-to-date result has."""
    out, scheme = members.store.folder, members.scheme
    pages = environment()
    pages.filters["printable"] = printable
    reporter = Reporter(pages, course, lab, scheme)
    overview = Overview(scheme=scheme, strays=strays, names=_file_names(members))
    comparison = Comparison(given_files(lab.starter, lab), given_files(lab.solution, lab))

    with (
        draft_of(out / "feedback.zip") as draft,
        zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as feedback,
        display.progress("Writing", len(members.students)) as advance,
    ):
        for record, standing in members:
            student = standing.student.id
            overview.add(record, standing, setup)
            page = reporter.page(record, standing)
            write_whole(out / overview.report(student), page)
            if entry := reporter.attachment(record, standing, overview.names[student], page):
                feedback.writestr(*entry)
            if record.work.files:
                comparison.add(student, record.work.files, record.submission.team)
                _keep_work(record, out / overview.work[student])
            advance()
    overview.similar = comparison.groups()

    _write_sheet(out / "grades.csv", grades_csv(overview.standings, scheme), display)
    if members.book:
        _write_sheet(out / "gradebook.csv", _fill_gradebook(members, overview), display)
    pages_to_write = ["class.html", *["answers.html"] * overview.has_answers]
    for name in pages_to_write:
        with draft_of(out / name) as draft:
            page_parts = pages.get_template(f"class/{name}").stream(
                course=course, lab=lab, overview=overview, answers=_answers(members)
            )
            page_parts.dump(str(draft), "utf-8", "replace")
    return overview


def _file_names(members: Members) -> dict[str, str]:
    """Each student's id, but for one that a file system would refuse or take for another's."""
    names, taken = {}, {""}
    for student in members.students:
        name = file_name(student.id)
        if name.casefold() in taken:
            name = f"{name or 'student'}-{hashlib.sha256(student.id.encode()).hexdigest()[:8]}"
        taken.add(name.casefold())
        names[student.id] = name
    return names


def _keep_work(record: Record, folder: Path) -> None:
    """Each version has a folder of its own, so nothing there is ever overwritten."""
    if not folder.exists():
        with draft_of(folder) as draft:
            record.work.write(draft)


def _fill_gradebook(members: Members, overview: Overview) -> bytes:
    assert members.book
    fractions = {}
    for standing in overview.standings:
        if not (seat := members.seats.get(standing.student.id)):
            overview.unmatched.append(standing)
        elif standing.is_final and standing.score is not None:
            fractions[seat] = standing.score / (members.scheme.maximum or 1)
    overview.gradebook, overview.filled = members.book.title, len(fractions)
    return members.book.fill(fractions)


def _write_sheet(path: Path, content: bytes, display: Display) -> None:
    """A spreadsheet invites edits, so one that was edited is moved aside and not overwritten."""
    ours = path.parent / "private" / path.name
    with suppress(FileNotFoundError):
        if path.read_bytes() not in (content, ours.read_bytes()):
            kept = path.rename(free_name(path.with_stem(f"{path.stem}-edited")))
            display.say(
                f"{path} was edited, and is kept as {kept.name}. Scores that you set by hand "
                "belong in overrides.csv."
            )
    write_whole(path, content)
    write_whole(ours, content)


def _answers(members: Members) -> Iterator[tuple[Standing, str]]:
    for record, standing in members:
        if members.scheme.has_answers(record.work):
            try:
                text = decode(record.work.files[ANSWERS], ANSWERS)
            except (MrlabError, UnicodeError) as error:
                text = f"({error})"
            cut = f"\n\n(Cut at {ANSWER_CHARACTERS:,} characters.)"
            yield standing, text[:ANSWER_CHARACTERS] + cut * (len(text) > ANSWER_CHARACTERS)
