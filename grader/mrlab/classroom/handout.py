"""The course as one zip that installs itself."""

import hashlib
import shutil
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import msgspec

from mrlab.checks.verify import problems_of
from mrlab.classroom.wheel import course_files, write_wheel, write_zip
from mrlab.course.course import COURSE_FILE, Course, load_course, slug
from mrlab.course.datasets import catalogue, save_data_set
from mrlab.course.edition import EDITION_FILE, Edition, outline
from mrlab.course.settings import mistake
from mrlab.errors import MrlabError
from mrlab.files import visible_files, write_files

READ_ME = """\
{title}, version {version}

With Python 3.15 on Linux, macOS or WSL2, run:

    python3 {file}

If the zip is unpacked already, run this in its folder: python3 install.py

That installs mrlab for you alone, and puts the labs in ~/{name}. To have them elsewhere,
add a folder's name. The first time, it downloads the libraries that mrlab uses.

Install a newer handout in the same way. It never changes a file that you have edited.
"""


def write_handout(course: Course, out: Path, more_data: Sequence[str], mirror: str | None) -> Path:
    target = out / f"{course.name}-{slug(course.version)}.zip"
    if target.exists():
        raise MrlabError(
            f"{target} exists already. Raise `version` in {COURSE_FILE}, so that work for the two "
            "handouts can be told apart. If no student has that zip, remove it."
        )
    own = course_files(course)
    data_names = list(dict.fromkeys([*course.settings.data, *more_data]))
    with tempfile.TemporaryDirectory(prefix="mrlab-handout-") as scratch:
        data = dict(_data_files(course, data_names, Path(scratch, "data"), mirror))
        _prove(course, own, Path(scratch, "course"))
        wheel = write_wheel(Path(scratch))
        wheel_content = wheel.read_bytes()
    edition = Edition(
        name=course.name,
        title=course.title,
        version=course.version,
        made=time.time(),
        wheel=hashlib.sha256(wheel_content).hexdigest(),
        labs={lab.name: outline(lab) for lab in course.labs},
    )
    files = {
        "README.txt": _read_me(course, target.name, data_names).encode(),
        "install.py": Path(__file__).with_name("installer.py").read_bytes(),
        "__main__.py": b"import install\n\ninstall.main()\n",
        wheel.name: wheel_content,
        f"course/{EDITION_FILE}": msgspec.json.encode(edition),
    }
    return write_zip(target, files | {f"course/{n}": text for n, text in own.items()} | data)


def _read_me(course: Course, file: str, data_names: Sequence[str]) -> str:
    text = READ_ME.format(title=course.title, version=course.version, file=file, name=course.name)
    sets = catalogue().sets
    credits = [f"    {name}: {sets[name].about}\n" for name in data_names if name in sets]
    return "".join([text, "\nThe data sets in data/ are:\n\n" * bool(credits), *credits])


def _data_files(
    course: Course, names: Sequence[str], folder: Path, mirror: str | None
) -> Iterator[tuple[str, bytes]]:
    sets, file = catalogue().sets, course.file or Path(COURSE_FILE)
    folder.mkdir()
    for name in (name for name in names if name not in sets):
        source = file.parent / name
        if not source.is_file():
            raise mistake(file, "data", f"{name!r} is neither a file nor one of: {', '.join(sets)}")
        if (folder / source.name).exists() or source not in visible_files(source.parent):
            raise mistake(file, "data", f"rename {name!r}: it is hidden, a backup or a namesake")
        shutil.copyfile(source, folder / source.name)
    for name in (name for name in names if name in sets):
        save_data_set(name, folder, whole=False, mirror=mirror)
    for path in visible_files(folder, "**/*"):
        yield f"data/{path.relative_to(folder).as_posix()}", path.read_bytes()


def _prove(course: Course, files: Mapping[str, bytes], folder: Path) -> None:
    """Verifies the instructor's own labs as students will have them."""
    write_files(folder, files)
    for lab, copy in zip(course.labs, load_course(folder / COURSE_FILE).labs, strict=True):
        if copy.folder == lab.folder:
            continue
        if lab.solution:
            shutil.copytree(lab.solution, copy.folder / "solution")
        if problem := next(problems_of(copy, seeds=1), None):
            raise MrlabError(
                f"{lab.name} is not fit to hand out: {problem}\nRun `mrlab verify {lab.name}`. If "
                "that passes, the checks read a file that `resources` in lab.toml must list."
            )
