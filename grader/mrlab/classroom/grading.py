"""`mrlab grade`: take a download in, check what has changed, and write the results out."""

import hashlib
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import mrlab
from mrlab.classroom import overrides, sheets
from mrlab.classroom.console import Display
from mrlab.classroom.downloads import Download, Student, open_download
from mrlab.classroom.gradebook import Gradebook, read_gradebook
from mrlab.classroom.isolation import isolate
from mrlab.classroom.members import Members, roster_of
from mrlab.classroom.outputs import write_outputs
from mrlab.classroom.records import State, Store, merge
from mrlab.classroom.roster import Roster
from mrlab.classroom.standings import Scheme
from mrlab.classroom.work import Work, read_work
from mrlab.classroom.workers import Setup, check_all
from mrlab.course.course import Course
from mrlab.course.lab import Lab
from mrlab.errors import MrlabError
from mrlab.results import Result

ATTEMPTS = 2  # for a fault of ours or of Docker


@dataclass(frozen=True, kw_only=True)
class Options:
    submissions: Path
    out: Path
    gradebook: Path | None = None
    column: str | None = None
    only: tuple[str, ...] = ()
    on: Literal["local", "cluster"] = "local"
    isolated: bool = True
    jobs: int | None = None


def grade(course: Course, lab: Lab, options: Options, display: Display) -> int:
    """Returns the exit status: 1 if anyone is left with a fault of ours."""
    if options.out.resolve() == options.submissions.resolve():
        raise MrlabError("The results would land among the submissions. Give --out a new folder.")
    store = Store(options.out)
    with open_download(options.submissions, lab, leave_out=options.out) as download:
        # Whatever can be refused is refused before anything is written, or waited for.
        export = sheets.read_bytes(options.gradebook) if options.gradebook else None
        if export is not None:
            read_gradebook(export, str(options.gradebook), options.column)
        isolation = isolate(options.out, options.on, isolated=options.isolated, say=display.say)
        with store.open(lab.name, course.file) as state:
            if export is not None:
                state = replace(state, gradebook=export, column=options.column)
            elif options.column and not state.gradebook:
                raise MrlabError("--column names a column of the gradebook. Add --gradebook CSV.")
            state = replace(state, column=options.column or state.column)
            book = _gradebook(state)
            store.save_state(state)

            chosen = _take_in(download, store, book, options, display)
            _take_corrections(store, lab, book)
            scheme = Scheme.of(lab, course.version)
            if not (options.out / "overrides.csv").exists():
                (options.out / "overrides.csv").write_text(overrides.HEADER)
            Members.gather(store, scheme, book)  # finds a mistake in them before the long wait

            shape = f"{sheets.points(scheme.maximum)} points, in {course.title} {course.version}"
            display.say(sheets.printable(f"Grading {lab.name}: {shape}."))
            setup = Setup(course, lab, store.seed(), isolation)
            digest = _digest(setup)
            due = chosen or [
                record.submission.student.id
                for record in store.records()
                if record.needs_grading(digest)
            ]
            checked = _check(due, store, setup, options.jobs or isolation.workers, display)

            # The overrides are read again, since they may have been edited in the meantime.
            members = Members.gather(store, scheme, book)
            summary = write_outputs(members, course, lab, digest, download.strays, display)
            if state.maximum not in (None, scheme.maximum):
                before = sheets.points(state.maximum)
                display.say(f"The lab had {before} points before, so all scaled scores may move.")
            display.summarize(summary, options.out, checked, state.scores)
            scores = {s.student.id: s.score for s in summary.standings if s.status != "error"}
            store.save_state(replace(state, scores=state.scores | scores, maximum=scheme.maximum))
    return int(any(standing.status == "error" for standing in summary.standings))


def _gradebook(state: State) -> Gradebook | None:
    if state.gradebook is None:
        return None
    return read_gradebook(state.gradebook, "The gradebook", state.column)


def _roster(students: list[Student], book: Gradebook | None) -> Roster[str]:
    return roster_of(students, book.match(students) if book else {})


def _take_in(
    download: Download, store: Store, book: Gradebook | None, options: Options, display: Display
) -> list[str]:
    """Merges the download into the records. Returns the students that --only names."""
    known = store.students()
    systems = {s.system for s in known + download.students} - {"folders"}
    if len(systems) > 1:
        raise MrlabError(
            f"{options.out} holds a download from another course system, whose ids mean other "
            "students. Give this one its own --out."
        )
    # A folder that the instructor named may be someone who is here already.
    seats = book.match(known) if book else {}
    roster = roster_of(known, seats)
    sitting = {seat: student for student, seat in seats.items()}
    new_seats = book.match(download.students) if book else {}
    ids = {student: student.id for student in download.students}
    taken = set(ids.values())
    for student in download.students:
        found = roster.find(student.id, by_name=False)
        if not found and new_seats.get(student.id) in sitting:
            found = {sitting[new_seats[student.id]]}
        if student.system == "folders" and len(found) == 1 and not found & taken:
            ids[student] = next(iter(found))
            taken |= found

    new = set(ids.values()) - {student.id for student in known}
    roster = _roster(known + [student for student in ids if student.id in new], book)
    chosen = list(dict.fromkeys(_find(roster, name, f"--only {name}") for name in options.only))
    wanted = {student for student in ids if not chosen or ids[student] in chosen}
    with display.progress("Reading", len(wanted)) as advance:
        for hand_in in download.read(wanted):
            old = store.load(ids[hand_in.student])
            record = merge(old, hand_in, force=bool(chosen))
            if record != old:
                store.save(record)
            advance()
    return chosen


def _find(roster: Roster[str], name: str, where: str) -> str:
    found = roster.find(name)
    if len(found) != 1:
        problem = f"could be {' or '.join(sorted(found))}" if found else "names no submission"
        message = f"{where} {problem}. Use an id from the student column of grades.csv."
        raise MrlabError(sheets.printable(message))
    return next(iter(found))


def _take_corrections(store: Store, lab: Lab, book: Gradebook | None) -> None:
    """A folder in corrected/ is graded in place of that student's download."""
    roster = _roster(store.students(), book)
    corrected = {
        _find(roster, path.name if path.is_dir() else path.stem, str(path)): path
        for path in store.folder.glob("corrected/[!.]*")
    }
    for record in store.records():
        path = corrected.get(record.submission.student.id)
        correction = read_work(path, lab) if path else None
        if correction:
            notes = ("The instructor corrected the files.", *correction.notes)
            correction = replace(correction, notes=notes)
        if correction != record.correction:
            digest = record.submission.work.digest
            store.save(replace(record, correction=correction, corrected_work=digest))


def _digest(setup: Setup) -> str:
    """Stands for all that a result depends on, apart from the work."""
    lab = setup.lab
    shape = (lab.all_steps, list(lab.points.items()), sorted(lab.optional))
    digest = hashlib.sha256(
        repr((mrlab.__version__, setup.seed, setup.isolation.kind, shape)).encode()
    )
    for path in sorted(lab.folder.rglob("*")):
        name = path.relative_to(lab.folder)
        is_clutter = any(part.startswith((".", "__pycache__")) for part in name.parts)
        if path.is_file() and not is_clutter and path.name != "README.md":
            with path.open("rb") as file:
                digest.update(bytes(name) + hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def _check(due: list[str], store: Store, setup: Setup, workers: int, display: Display) -> int:
    """Checks these students' work and saves each result as it comes. Returns how many it did."""
    digest = _digest(setup)
    # The same files get the same result, as partners' do.
    owners: dict[str, list[str]] = {}
    for student in due:
        if (record := store.load(student)) and not record.work.problem:
            owners.setdefault(record.work.digest, []).append(student)

    def jobs(works: list[str]) -> Iterator[tuple[str, Work]]:
        for work in works:
            record = store.load(owners[work][0])
            assert record
            yield work, record.work

    def save(work: str, outcome: Result | str) -> None:
        result, error = (None, outcome) if isinstance(outcome, str) else (outcome, "")
        for record in filter(None, map(store.load, owners[work])):
            store.save(
                replace(record, result=result, error=error, graded_work=work, graded_setup=digest)
            )

    total = sum(map(len, owners.values()))
    left = list(owners)
    try:
        setup.isolation.sweep()
        with display.progress("Grading", total) as advance:
            for attempt in range(1, ATTEMPTS + 1):
                works, left = left, []
                if not works:
                    break
                with closing(check_all(jobs(works), setup, workers)) as outcomes:
                    for work, outcome in outcomes:
                        save(work, outcome)
                        if attempt < ATTEMPTS and (isinstance(outcome, str) or outcome.has_error):
                            left.append(work)
                        else:
                            advance(len(owners[work]))
    except KeyboardInterrupt:
        display.say("Stopped. What was graded is kept; run the same command to go on.")
        raise
    finally:
        setup.isolation.sweep()
    return total
