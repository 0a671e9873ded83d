"""Where one student stands: the checks' points, then what the instructor set by hand."""

import csv
import io
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from mrlab.classroom.downloads import Student
from mrlab.classroom.gradebook import Seat
from mrlab.classroom.overrides import TOTAL, WRITTEN, Override
from mrlab.classroom.records import Record
from mrlab.classroom.sheets import inert, points
from mrlab.classroom.work import Problem, Work
from mrlab.course.lab import ANSWERS, Lab
from mrlab.course.packing import is_unanswered
from mrlab.results import Result

type Status = Literal["graded", "overridden", "unmarked", "excused", "error", "pending"] | Problem

PARTLY_SET = "The scores set by hand give no grade until every step, or the total, has one."


@dataclass(frozen=True, kw_only=True, slots=True)
class Standing:
    student: Student
    status: Status
    score: float | None
    steps: dict[str, float | None]
    overrides: Mapping[str, Override]
    late: bool | None
    submitted: str
    packed_against: str | None  # the course's version
    doubts: tuple[str, ...]

    @property
    def is_final(self) -> bool:
        return self.status in ("graded", "overridden")


@dataclass(frozen=True)
class Scheme:
    """What a lab's points are given for."""

    steps: dict[str, float]  # WRITTEN too, if the lab has written answers
    blank_answers: bytes
    course_version: str

    @classmethod
    def of(cls, lab: Lab, course_version: str) -> Scheme:
        written = {WRITTEN: lab.written_points} if lab.written_points else {}
        return cls({**lab.points, **written}, lab.blank_answers.read_bytes(), course_version)

    @property
    def maximum(self) -> float:
        return sum(self.steps.values())

    def has_answers(self, work: Work) -> bool:
        is_blank = is_unanswered(work.files.get(ANSWERS, b""), self.blank_answers)
        return WRITTEN in self.steps and not is_blank

    def result(self, record: Record) -> Result | None:
        """The record's result, unless the work or the lab's points have changed since."""
        result = None if record.work.problem else record.current_result
        if result is None or result.has_error:
            return result
        maxima = {step: sum(c.max_score for c in checks) for step, checks in result.steps.items()}
        steps = (self.steps.keys() | maxima.keys()) - {WRITTEN}
        fits = all(abs(maxima.get(s, 0) - self.steps.get(s, 0)) < 1e-3 for s in steps)
        return result if fits else None

    def standing(
        self, record: Record, seat: Seat | None, overrides: Mapping[str, Override]
    ) -> Standing:
        hand_in, work, result = record.submission, record.work, self.result(record)
        steps: dict[str, float | None] = dict.fromkeys(self.steps)
        for step, checks in result.steps.items() if result else ():
            if step in steps and all(check.status != "error" for check in checks):
                steps[step] = sum(check.score for check in checks)
        if result and not result.has_error:
            steps |= dict.fromkeys(steps.keys() - result.steps.keys() - {WRITTEN}, 0)
        if WRITTEN in steps and result and not (self.has_answers(work) or work.documents):
            steps[WRITTEN] = 0
        if work.problem == "missing" and overrides.keys() - {TOTAL}:
            steps = dict.fromkeys(steps, 0)
        steps |= {step: given.score for step, given in overrides.items() if step != TOTAL}

        unknown = {step for step, score in steps.items() if score is None}
        score = None if unknown - {WRITTEN} else sum(filter(None, steps.values()))
        status: Status
        if TOTAL in overrides:
            status, score = "overridden", overrides[TOTAL].score
        elif score is None:
            status = work.problem or ("error" if record.error or result else "pending")
        elif unknown:
            status = "unmarked"
        else:
            status = "overridden" if overrides.keys() - {WRITTEN} else "graded"

        is_partly_set = bool(overrides and work.problem and score is None)
        student = hand_in.student
        if seat and seat.student.name:
            student = student.__replace__(name=seat.student.name)
        return Standing(
            student=student,
            status="excused" if seat and seat.excused else status,
            score=None if score is None else round(score, 6),
            steps=steps,
            overrides=overrides,
            late=seat.late if seat and hand_in.late is None else hand_in.late,
            submitted=hand_in.submitted,
            packed_against=work.course_version and work.course_version[:40],
            doubts=(*self._doubts(record, result, overrides), *[PARTLY_SET] * is_partly_set),
        )

    def _doubts(
        self, record: Record, result: Result | None, overrides: Mapping[str, Override]
    ) -> tuple[str, ...]:
        doubts = [*record.work.doubts, record.passed_over, record.error]
        if result and result.has_error:
            fault = next(check.message for check in result.checks if check.status == "error")
            doubts.append(fault.strip().rpartition("\n")[2][:300])
        work = record.work
        is_open = WRITTEN in self.steps and not overrides.keys() & {WRITTEN, TOTAL}
        if is_open and work.documents and not self.has_answers(work):
            doubts.append(f"The written answers may be in {', '.join(work.documents)}.")
        if record.correction and record.corrected_work != record.submission.work.digest:
            doubts.append("Newer work came after your correction, which is graded in its place.")
        for step, given in overrides.items():
            if given.out_of != (now := self.steps.get(step, self.maximum)):
                doubts.append(
                    f"You set {step} by hand out of {points(given.out_of)}, which is now "
                    f"{points(now)}. Change its score, or its reason to keep the score."
                )
        if record.earlier and overrides:
            doubts.append("Handed in more than once; is the score set by hand for the latest work?")
        if record.earlier and not record.correction:
            lost = record.earlier[-1].work.files.keys() - record.work.files.keys()
            if lost:
                doubts.append(f"The earlier work also had {', '.join(sorted(lost))}.")
        return tuple(filter(None, doubts))


def grades_csv(standings: Iterable[Standing], scheme: Scheme) -> bytes:
    before = ["student", "name", "score", "max_score", "status", "late"]
    after = ["submitted", "packed_against", "overrides", "notes"]
    steps = [f"step_{step}" if step in before + after else step for step in scheme.steps]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(before + steps + after)
    for standing in standings:
        cells = [
            standing.student.id,
            standing.student.name,
            points(standing.score),
            points(scheme.maximum),
            standing.status,
            {True: "yes", False: "no", None: ""}[standing.late],
            *map(points, standing.steps.values()),
            standing.submitted,
            standing.packed_against or "",
            " ".join(f"[{step}] {given.reason}" for step, given in standing.overrides.items()),
            " ".join(standing.doubts),
        ]
        writer.writerow(map(inert, cells))
    return text.getvalue().encode()
