"""A download is split by student, as each course system names things."""

import unicodedata

import pytest

from classes import inside, write, zipped
from mrlab.classroom.downloads import open_download
from mrlab.errors import MrlabError

OWN = {"mapper.py": b"# m\n", "reducer.py": b"# r\n", "combiner.py": b"# c\n"}


@pytest.fixture(params=["download.zip", "folder", "wrapped.zip"])
def read(request, tmp_path, lab):
    def read(files):
        if request.param == "wrapped.zip":
            files = inside("Lab 1 submissions/", files) | {"__MACOSX/._x": b""}
        with open_download(write(tmp_path / request.param, files), lab) as download:
            return {hand_in.student.id: hand_in for hand_in in download.read()}

    return read


def test_canvas(read):
    found = read(
        inside("astudent_123_456_", OWN | {"mapper.py": b"# first try\n"})
        | {"astudent_LATE_123_1000_mapper-1.py": OWN["mapper.py"]}
        | {"bé_stüdent_124_500_01-wordcount.zip": zipped(OWN)}
        | {"tricky_125_501_x_123_999_mapper.py": b"# not theirs\n"}
        | {"typed_126_text.html": b"<p>see email</p>"}
        | {"LATE_anon_aB3xZ_502_lab.zip": zipped(OWN), "anon_Ab3Xz_503_lab.zip": b"cut off"}
    )
    assert {id: (h.student.name, h.late, h.work.problem) for id, h in found.items()} == {
        "123": ("astudent", True, None),
        "124": ("bé_stüdent", False, None),
        "125": ("tricky", False, "missing"),
        "126": ("typed", False, "missing"),
        "aB3xZ": ("", True, None),
        "Ab3Xz": ("", False, "unreadable"),
    }
    assert found["123"].work.files == found["124"].work.files == OWN
    assert "mapper-1.py was uploaded after mapper.py" in found["123"].work.notes[0]


def test_canvas_feedback_goes_to_the_last_upload_that_can_hold_it(read):
    names = ["a_1_9_mapper.py", "a_1_10_reducer.py", "a_1_11_essay.pdf", "b_2_12_essay.docx"]
    found = read(dict.fromkeys(names, b"x"))
    assert [(found[id].upload, found[id].number) for id in "12"] == [(names[1], 11), ("", 12)]


def test_moodle(read):
    decomposed = unicodedata.normalize("NFD", "Stüdent Bé")
    found = read(
        inside("Student A_4711_assignsubmission_file/", OWN)
        | {"Student A_4711_assignsubmission_onlinetext/onlinetext.html": b"hello"}
        | {f"{decomposed}_4712_assignsubmission_file_/lab.zip": zipped(OWN)}
        | inside("Participant_4713_assignsubmission_file_", OWN)
    )
    names = {id: hand_in.student.name for id, hand_in in found.items()}
    assert names == {"4711": "Student A", "4712": "Stüdent Bé", "4713": "Participant"}
    assert all(hand_in.work.files == OWN for hand_in in found.values())


METADATA = """\
---
submission_11:
  :submitters:
  - :name: Student A
    :sid: 00123
    :email: a@example.edu
  - :name: Partner
    :sid:
    :email: partner@example.edu
  :created_at: &1 2027-01-05 17:34:00.000000000 Z
  :history:
  - :submitters:
    - :name: Former Partner
  :results:
    output: |-
      submission_99:
submission_12:
  :submitters:
  - :name: Empty Handed
    :sid: '7'
  :created_at: *1
"""


def test_gradescope(read):
    files = inside("submission_11/", OWN) | inside("submission_13/", OWN)
    found = read(inside("assignment_1_export/", files | {"submission_metadata.yml": METADATA}))
    assert {id: (h.team, h.work.problem) for id, h in found.items()} == {
        "00123": ("submission_11", None),
        "partner@example.edu": ("submission_11", None),
        "7": ("", "missing"),
        "submission_13": ("", None),
    }
    assert found["7"].submitted.startswith("2027-01-05 17:34")


def test_a_folder_zip_or_clone_for_each_student(read):
    found = read(
        inside("one/", OWN)
        | inside("student-1/repo/01-wordcount/", OWN)
        | {"student-2.zip": zipped(OWN), "rar.rar": b"Rar!", "README.md": b""}
        | {"a_2027_01_lab.zip": zipped(OWN), "b_2027_01_lab.zip": zipped(OWN)}
    )
    assert {id for id, hand_in in found.items() if hand_in.work.files == OWN} == {
        *("one", "student-1", "student-2", "a_2027_01_lab", "b_2027_01_lab")
    }
    assert found["rar"].work.problem == "unreadable"


@pytest.mark.parametrize(
    "files",
    [
        inside("one/", OWN),
        inside("one/code/", OWN),
        inside("one/01-wordcount/", OWN) | inside("one/04-ngrams/", OWN),
        inside("one/v1/", OWN) | inside("one/v2/", OWN),
        {"one/lab.zip": zipped(OWN)},
    ],
)
def test_a_lone_student_is_not_taken_for_a_wrapper(tmp_path, lab, files):
    with open_download(write(tmp_path, files), lab) as download:
        assert [student.id for student in download.students] == ["one"]


def test_a_name_in_unmarked_utf8(tmp_path, lab):
    content = zipped(inside("CafXX/", OWN)).replace(b"CafXX", "Café".encode())
    (tmp_path / "a.zip").write_bytes(content)
    with open_download(tmp_path / "a.zip", lab) as download:
        assert [student.id for student in download.students] == ["Café"]


@pytest.mark.parametrize(
    ("files", "name", "reason"),
    [
        (OWN, ".", "one student's work"),
        ({"notes.txt": b""}, ".", "holds no submissions"),
        ({}, "absent.zip", "There is no"),
        ({"cut.zip": zipped(OWN)[:50]}, "cut.zip", "Download it again"),
        ({"submission_metadata.yml": b"a: [", "s/x": b""}, ".", "not as Gradescope writes it"),
    ],
)
def test_a_wrong_download_is_refused(tmp_path, lab, files, name, reason):
    with pytest.raises(MrlabError, match=reason), open_download(write(tmp_path, files) / name, lab):
        pass
