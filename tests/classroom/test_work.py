"""One student's scripts are found in whatever they handed in."""

import io
import json
import os
import stat
import tarfile
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classes import WORDCOUNT, inside, scripts_in, solution, write, zipped
from mrlab.classroom import trees
from mrlab.classroom.work import read_work

OWN = {"mapper.py": b"# m\n", "reducer.py": b"# r\n", "combiner.py": b"# c\n"}
OTHER = {"mapper.py": b"# another lab's\n", "reducer.py": b"# another lab's\n"}
UUID = "0f8fad5b-d9cb-469f-a165-70867728950e"


def renamed(*names):
    return dict(zip(names, OWN.values(), strict=True))


def manifest(lab="01-wordcount"):
    return {"mrlab.json": json.dumps({"format": 1, "lab": lab, "course_version": "2"})}


def tarred(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


MESSES = {
    "flat": OWN,
    "wrapper": inside("My Lab/final/", OWN),
    "macos": inside("lab/", OWN) | inside("__MACOSX/lab/._", OTHER) | {"lab/.DS_Store": b"\0"},
    "case": renamed("Mapper.PY", "REDUCER.py", "Combiner.py"),
    "suffixes": renamed("mapper-1.py", f"reducer-{UUID}.py", "combiner (2).py"),
    "notepad": renamed("mapper.py.txt", "reducer.py.py", "combiner-1-2.py"),
    "zip in zip": {"a.zip": zipped({"b.ZIP": zipped(inside("c/", OWN))})},
    "backslashes": {"a.zip": zipped(inside("lab\\src\\", OWN))},
    "tar": {"lab.tar.gz": tarred(inside("./lab/", OWN))},
    "workspace": inside("w/01-wordcount/", OWN) | inside("w/04-ngrams/", OTHER),
    "own names": inside("Lab 1/", OWN) | inside("lab2/", OTHER),
    "two packs": {
        "a.zip": zipped(OWN | manifest()),
        "b.zip": zipped(OTHER | manifest("04-ngrams")),
    },
    "git": OWN | inside(".git/x/", OTHER) | inside(".venv/", OTHER) | inside("__pycache__/", OTHER),
    "same twice": OWN | {"copy/mapper.py": b"# m\r\n"},
    "not importable": OWN | {"mapper copy.py": b"# old\n"},
    "spread": {"mapper.py": OWN["mapper.py"], "rest.zip": zipped(OWN)},
    "broken data": OWN | {"data/books.zip": b"PK not really"},
}


@pytest.mark.parametrize("form", ["folder", "file.zip"])
@pytest.mark.parametrize("mess", MESSES)
def test_a_mess_gives_the_same_scripts(tmp_path, lab, mess, form):
    work = read_work(write(tmp_path / form, MESSES[mess]), lab)
    assert (work.problem, work.files) == (None, OWN)


def test_a_copy_of_the_course_gives_the_students_own_folder(tmp_path, lab):
    course = inside("labs/01-wordcount/starter/", scripts_in(WORDCOUNT / "starter"))
    course |= inside("labs/01-wordcount/solution/", solution())
    course |= inside("labs/04-ngrams/solution/", OTHER)
    assert read_work(write(tmp_path / "a", course | inside("mine/", OWN)), lab).files == OWN
    untouched = read_work(write(tmp_path / "b", course), lab)
    assert untouched.files == scripts_in(WORDCOUNT / "starter")


def test_helpers_answers_and_the_version_come_along(tmp_path, lab):
    files = OWN | manifest() | {"words-1.py": b"# w\n", "Answers.md": b"42", "notes.pdf": b""}
    work = read_work(write(tmp_path, files), lab)
    assert work.files == OWN | {"words.py": b"# w\n", "answers.md": b"42"}
    assert work.course_version == "2"
    assert "words-1.py was taken as words.py." in work.notes


@pytest.mark.parametrize("other", ["old/mapper.py", "mapper (1).py", "MAPPER.py"])
def test_two_files_that_could_be_the_script_are_both_named(tmp_path, lab, other):
    work = read_work(write(tmp_path / "a.zip", OWN | {other: b"# which?\n"}), lab)
    assert (work.problem, work.files) == ("ambiguous", {})
    assert other in work.doubts[0] and "a.zip/mapper.py" in work.doubts[0]


def test_a_misnamed_script_is_pointed_out_and_not_guessed(tmp_path, lab):
    work = read_work(write(tmp_path, renamed("wc_map.py", "reducer.py", "combiner.py")), lab)
    assert "mapper.py" not in work.files
    assert work.doubts == ("There is no mapper.py. Other files: wc_map.py.",)


@pytest.mark.parametrize(
    ("files", "problem", "reason"),
    [
        ({}, "missing", "There is no mapper.py"),
        ({"essay.pdf": b"%PDF"}, "missing", "essay.pdf"),
        (OWN | manifest("04-ngrams"), "missing", "packed for the lab 04-ngrams"),
        ({"lab.zip": zipped(OWN)[:-30]}, "unreadable", "lab.zip cannot be read"),
        ({"lab.rar": b"Rar!"}, "unreadable", "not a zip"),
        (OWN | {"mapper.py": b"#" * (2 << 20)}, "unreadable", "larger than 1 MB"),
        (OWN | {f"m{n}.py": b"" for n in range(100)}, "unreadable", "more than 100 scripts"),
        (inside("d/" * 30, OWN), "unreadable", "folders deep"),
        (
            {"1.zip": zipped({"2.zip": zipped({"3.zip": zipped({"4.zip": zipped(OWN)})})})},
            "unreadable",
            "inside 3 other archives",
        ),
    ],
)
def test_what_cannot_be_graded_says_why(tmp_path, lab, files, problem, reason):
    work = read_work(write(tmp_path, files), lab)
    assert work.problem == problem
    assert reason in work.doubts[0]


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_ZSTANDARD])
def test_an_archive_that_swells_is_cut_off(tmp_path, lab, method):
    with (
        zipfile.ZipFile(tmp_path / "a.zip", "w", method, compresslevel=1) as archive,
        archive.open("inner.zip", "w") as inner,
    ):
        for _ in range(260):
            inner.write(bytes(1 << 20))
    work = read_work(tmp_path / "a.zip", lab)
    assert work.problem == "unreadable" and "past 256 MB" in work.doubts[0]


def test_too_many_entries_are_refused(tmp_path, lab):
    many = zipped({str(n): b"" for n in range(trees.ENTRIES + 1)}, zipfile.ZIP_STORED)
    work = read_work(write(tmp_path, {"a.zip": many}), lab)
    assert work.doubts == ("The submission holds more than 100,000 files.",)


def test_paths_never_leave_the_submission(tmp_path, lab):
    files = OWN | {"../words.py": b"x", f"{tmp_path}/absolute.py": b"x"}
    work = read_work(write(tmp_path / "in" / "a.zip", files), lab)
    work.write(tmp_path / "in" / "out")
    assert {path.name for path in tmp_path.rglob("*.py")} == OWN.keys()


def test_links_are_followed_only_within_the_submission(tmp_path, lab):
    classmate = write(tmp_path / "classmate", OWN)
    folder = write(tmp_path / "student", {"reducer.py": b"# r\n"})
    (folder / "combiner.py").symlink_to("reducer.py")
    (folder / "mapper.py").symlink_to("../classmate/mapper.py")
    (folder / "all").symlink_to(classmate)
    os.mkfifo(folder / "pipe.py")
    work = read_work(folder, lab)
    assert work.files == {"combiner.py": b"# r\n", "reducer.py": b"# r\n"}
    assert "mapper.py is a link" in work.doubts[0]

    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        link = zipfile.ZipInfo("mapper.py")
        link.external_attr = (stat.S_IFLNK | 0o777) << 16
        archive.writestr(link, str(classmate / "mapper.py"))
    assert read_work(tmp_path / "a.zip", lab).problem == "unreadable"


@pytest.mark.parametrize("name", ["a.zip", "a.tgz"])
@given(data=st.data())
def test_a_damaged_archive_never_raises(tmp_path_factory, lab, name, data):
    content = bytearray(zipped(OWN | manifest()) if name == "a.zip" else tarred(OWN))
    places = st.integers(0, len(content) - 1)
    for place, byte in data.draw(st.dictionaries(places, st.integers(0, 255), max_size=4)).items():
        content[place] = byte
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(content)
    work = read_work(path, lab)
    assert bool(work.files) != bool(work.problem)
