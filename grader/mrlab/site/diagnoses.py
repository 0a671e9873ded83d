"""The page of diagnoses, from the detectors' own texts. Each stable name is an anchor."""

from mrlab.checks.diagnoses import Diagnosis
from mrlab.checks.diagnoses.catalogue import by_name
from mrlab.course.course import Course
from mrlab.site.markdown import as_text


def reference(course: Course) -> str:
    known = by_name(course.labs)
    return "\n\n".join(_entry(known[name]) for name in sorted(known))


def _entry(diagnosis: Diagnosis) -> str:
    return "\n\n".join(
        [
            f"## {diagnosis.name} {{#{diagnosis.name}}}",
            f"**{as_text(diagnosis.summary)}**",
            *map(as_text, diagnosis.about.split("\n\n")),
            f"> {as_text(diagnosis.nudge)}",
        ]
    )
