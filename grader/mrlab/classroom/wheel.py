"""mrlab and a course as others may have them: without solutions, seeds or results."""

import base64
import hashlib
import importlib.metadata
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

import msgspec

import mrlab
from mrlab.bundle import bundled
from mrlab.course.course import COURSE_FILE, Course, built_in_course
from mrlab.course.public import public_files
from mrlab.files import draft_of, visible_files

WHEEL = b"Wheel-Version: 1.0\nGenerator: mrlab\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def write_wheel(folder: Path) -> Path:
    """Makes a wheel of the running installation. The same installation gives the same bytes.

    The docs and the scaffold of a new lab stay out, since both work through whole programs.
    """
    installed = importlib.metadata.distribution("mrlab")
    stem = f"mrlab-{installed.version}"
    headers, _, _readme = (installed.read_text("METADATA") or "").partition("\n\n")
    files = dict(_package_files()) | {
        f"{stem}.dist-info/METADATA": f"{headers}\n".encode(),
        f"{stem}.dist-info/entry_points.txt": (
            installed.read_text("entry_points.txt") or ""
        ).encode(),
        f"{stem}.dist-info/WHEEL": WHEEL,
    }
    record = f"{stem}.dist-info/RECORD"
    rows = [f'"{name}",sha256={_digest(data)},{len(data)}\n' for name, data in files.items()]
    files[record] = "".join([*rows, f"{record},,\n"]).encode()
    return write_zip(folder / f"{stem}-py3-none-any.whl", files)


def course_files(course: Course) -> dict[str, bytes]:
    """`course.toml` and the instructor's own labs, by their path in a copy of the course.

    The file is written anew, so that it has no private comment and no path of this machine.
    """
    files: dict[str, bytes] = {}
    choices = []
    for lab, choice in zip(course.labs, course.settings.labs, strict=True):
        place = lab.name
        if lab.folder.parent != bundled("labs"):
            place = f"labs/{lab.name}"
            files |= {f"{place}/{name}": data for name, data in public_files(lab).items()}
        questions = None
        if lab.questions:
            questions = f"questions/{lab.name}.md"
            files[questions] = lab.questions.read_bytes()
        choices.append(msgspec.structs.replace(choice, lab=place, questions=questions))
    settings = msgspec.structs.replace(course.settings, labs=tuple(choices), data=())
    return {COURSE_FILE: msgspec.toml.encode(settings)} | files


def write_zip(target: Path, files: Mapping[str, bytes]) -> Path:
    """Without dates, so that the same files give the same zip."""
    with draft_of(target) as draft, zipfile.ZipFile(draft, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return target


def _package_files() -> Iterator[tuple[str, bytes]]:
    package, cluster = Path(mrlab.__file__).resolve().parent, bundled("cluster")
    for path in visible_files(package, "**/*"):
        if not path.is_relative_to(package / "bundled"):
            yield f"mrlab/{path.relative_to(package).as_posix()}", path.read_bytes()
    for path in (cluster / ".dockerignore", *visible_files(cluster, "**/*")):
        yield f"mrlab/bundled/cluster/{path.relative_to(cluster).as_posix()}", path.read_bytes()
    for lab in built_in_course().labs:
        for name, content in public_files(lab).items():
            yield f"mrlab/bundled/labs/{lab.name}/{name}", content


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
