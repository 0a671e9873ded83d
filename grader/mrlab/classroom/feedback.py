"""What is handed back: each student's report, under the name that the course system takes."""

import io
import re
import zipfile
from dataclasses import dataclass, replace

from jinja2 import Environment

from mrlab.classroom import trees
from mrlab.classroom.overrides import WRITTEN
from mrlab.classroom.records import Record
from mrlab.classroom.sheets import points
from mrlab.classroom.standings import Scheme, Standing
from mrlab.course.course import Course
from mrlab.course.lab import Lab
from mrlab.reports import terminal
from mrlab.reports.visible import harmless
from mrlab.results import Result

VERDICTS = {
    "missing": "No work for this lab was found.",
    "unreadable": "What was handed in could not be read.",
    "ambiguous": "More than one file could be the script, so none was graded.",
    "error": "The grader failed, which is not your fault. This is not a grade yet.",
    "pending": "This work has not been graded yet.",
    "excused": "You are excused from this lab, so this score does not count.",
}


@dataclass(frozen=True)
class Reporter:
    pages: Environment
    course: Course
    lab: Lab
    scheme: Scheme

    def page(self, record: Record, standing: Standing) -> bytes:
        result = self._result(record, standing)
        template = self.pages.get_template(f"class/{'student' if result else 'unchecked'}.html")
        return template.render(
            result=result,
            course=self.course,
            lab=self.lab,
            scheme=self.scheme,
            standing=standing,
            remarks=self._remarks(record, standing),
        ).encode(errors="replace")

    def attachment(
        self, record: Record, standing: Standing, name: str, page: bytes
    ) -> tuple[str, bytes] | None:
        """The entry in the zip of feedback. None if there is nothing to hand back, or no way to."""
        hand_in, student = record.submission, record.submission.student
        if standing.status in ("error", "pending"):
            return None
        if student.system == "moodle":
            # Moodle splits the name at each underscore, and skips one that starts with . or ~.
            who = re.sub(r"[\W_]+", " ", student.name).strip() or "Participant"
            return f"{who}_{student.id}_assignsubmission_file_{self.lab.name}.html", page
        if student.system != "canvas":
            return f"{name}.html", page
        if not hand_in.upload:
            return None
        # Canvas shows feedback under the name of the student's own file, so it is of that kind.
        upload = hand_in.upload.replace("\\", "_")
        if upload.lower().endswith(trees.ARCHIVES + trees.FOREIGN_ARCHIVES):
            return upload, _zipped("feedback.html", page)
        return upload, page if upload.endswith(".html") else self._comments(record, standing)

    def _result(self, record: Record, standing: Standing) -> Result | None:
        result = self.scheme.result(record)
        if result is None or standing.score is None:
            return None
        return replace(
            result,
            score=standing.score,
            max_score=self.scheme.maximum,
            course=self.course.title,
            course_version=self.course.version,
        )

    def _remarks(self, record: Record, standing: Standing) -> list[str]:
        remarks = [VERDICTS.get(standing.status, "")]
        for step, given in standing.overrides.items():
            maximum = self.scheme.steps.get(step, self.scheme.maximum)
            what = "Written answers" if step == WRITTEN else f"Set by hand, {step}"
            remarks.append(f"{what}: {points(given.score)}/{points(maximum)}. {given.reason}")
        if standing.status == "unmarked":
            worth = points(self.scheme.steps[WRITTEN])
            remarks.append(f"The written answers, worth {worth}, have not been marked yet.")
        elif WRITTEN not in standing.overrides and standing.steps.get(WRITTEN) == 0:
            remarks.append(f"Written answers: 0/{points(self.scheme.steps[WRITTEN])}. None found.")
        if standing.packed_against and standing.packed_against != self.course.version:
            remarks.append(other_version(standing.packed_against, self.course.version))
        remarks += [*record.work.doubts, *record.work.notes]
        return [harmless(remark) for remark in remarks if remark]

    def _comments(self, record: Record, standing: Standing) -> bytes:
        """The report as text, which is also a Python file that does nothing."""
        lines = [f"Feedback on {self.lab.name}", "", *self._remarks(record, standing), ""]
        if result := self._result(record, standing):
            lines.append(terminal.render(result).plain)
        elif standing.score is not None:
            lines.append(f"Score: {points(standing.score)}/{points(self.scheme.maximum)}")
        text = "\n".join(lines)
        return "".join(f"# {line}".rstrip() + "\n" for line in text.splitlines()).encode()


def other_version(packed: str, graded: str) -> str:
    return f"This was packed against version {packed} of the course, and graded against {graded}."


def _zipped(name: str, content: bytes) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return buffer.getvalue()
