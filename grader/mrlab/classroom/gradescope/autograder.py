"""What `run_autograder` starts: from /autograder/submission to /autograder/results."""

import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import msgspec

from mrlab.checks.schedules import PUBLIC_SEED
from mrlab.checks.session import check_lab
from mrlab.classroom.feedback import VERDICTS, other_version
from mrlab.classroom.gradescope import results
from mrlab.classroom.gradescope.assignment import ASSIGNMENT_FILE, COURSE_FOLDER, Assignment
from mrlab.classroom.gradescope.confinement import check_by
from mrlab.classroom.records import write_whole
from mrlab.classroom.sheets import points
from mrlab.classroom.standings import Scheme
from mrlab.classroom.work import Work, read_work
from mrlab.course.course import COURSE_FILE, Course, load_course
from mrlab.course.lab import ANSWERS, Lab

HOME = Path("/autograder")
# Of Gradescope's time limit, the shares by which each run must have ended.
PUBLIC_SHARE = 0.35
PRIVATE_SHARE = 0.9
CUT_SHORT = "The run was cut short."


def grade(home: Path) -> None:
    start = time.monotonic()
    # Whatever ends this run, it leaves results that say so.
    save = partial(write_whole, home / "results" / "results.json")
    save(results.unchecked([results.NOT_A_GRADE]))

    assignment, course, lab = _load(home)
    work = read_work(home / "submission", lab)
    remarks = list(_remarks(work, course, lab))
    if work.problem:
        save(results.unchecked([VERDICTS[work.problem], *remarks]))
        return

    with tempfile.TemporaryDirectory() as scratch:
        work.write(folder := Path(scratch))
        seconds = assignment.minutes * 60
        # The public run is first, so no script can carry hidden input into what shows at once.
        public = check_by(start + seconds * PUBLIC_SHARE, course, lab, folder, PUBLIC_SEED)
        save(results.checked(remarks, public, CUT_SHORT))
        private = check_by(start + seconds * PRIVATE_SHARE, course, lab, folder, assignment.seed)
        save(results.checked(remarks, public, private))


def rehearse(home: Path) -> None:
    """Loads the lab and its checks, and runs no script."""
    _, course, lab = _load(home)
    with tempfile.TemporaryDirectory() as nothing:
        result = check_lab(lab, Path(nothing), course=course)
    print(f"{lab.name} is ready: {len(result.checks)} checks, {points(result.max_score)} points.")


def _load(home: Path) -> tuple[Assignment, Course, Lab]:
    source = home / "source"
    assignment = msgspec.json.decode((source / ASSIGNMENT_FILE).read_bytes(), type=Assignment)
    course = load_course(source / COURSE_FOLDER / COURSE_FILE)
    return assignment, course, next(lab for lab in course.labs if lab.name == assignment.lab)


def _remarks(work: Work, course: Course, lab: Lab) -> Iterator[str]:
    yield from (*work.doubts, *work.notes)
    if work.course_version not in (None, course.version):
        yield other_version(str(work.course_version)[:40], course.version)
    if lab.written_points and not work.problem:
        worth = f"The written answers, worth {points(lab.written_points)} more,"
        if Scheme.of(lab, course.version).has_answers(work):
            yield f"{worth} are marked by hand."
        else:
            yield f"{worth} are missing: {ANSWERS} is absent, or is still the starter."


if __name__ == "__main__":
    (rehearse if sys.argv[1:] == ["--rehearse"] else grade)(HOME)
