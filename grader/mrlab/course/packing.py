"""The one zip that a student hands in."""

import codecs
import json
import zipfile
from pathlib import Path

from mrlab.course.course import Course
from mrlab.course.lab import Lab
from mrlab.course.submission import snapshot

MANIFEST = "mrlab.json"


def pack(course: Course, lab: Lab, folder: Path, target: Path) -> tuple[list[str], list[str]]:
    """Writes the zip. Returns the names in it, and those that the lab needs and it lacks."""
    manifest = {
        "format": 1,
        "lab": lab.name,
        "course": course.title,
        "course_version": course.version,
    }
    with snapshot(folder) as submission:
        names = sorted({*submission.shipped, *(set(lab.files) & set(submission.names))})
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name in names:
            archive.write(folder / name, name)
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
    return names, [name for name in lab.files if name not in names and not name.endswith(".args")]


def is_unanswered(answers: bytes, blank: bytes) -> bool:
    """An editor that only saved the file may have changed its white space."""
    written, given = (text.removeprefix(codecs.BOM_UTF8).split() for text in (answers, blank))
    return written in ([], given)
