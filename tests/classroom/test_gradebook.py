"""An instructor's export comes back with one column filled and the rest untouched."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mrlab.classroom import sheets
from mrlab.classroom.downloads import Student
from mrlab.classroom.gradebook import read_gradebook
from mrlab.errors import MrlabError

CANVAS = '''\
Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (901),Lab 10 (902),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,25.00,10.00,(read only)
"A, Student",123,00077,login1,"A, ""early""",{},9.00,90.00
"Bé, Stüdent",124,78,b@example.edu,A,EX,,
"C, Student",125,79,login3,B,{},,
"C, Student",126,80,login4,B,3.00,,
'''
MOODLE = """\
Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Online text"
"Participant 4711","Student A",a@example.edu,"Submitted for grading - 2 hours late",{},80.00,"a
b"
"Participant 4712","Stüdent Bé",b@example.edu,"No submission",,80.00,
"""
GERMAN = """\
ID;Vollständiger Name;E-Mail-Adresse;Status;Bewertung;Bestwertung;Zuletzt geändert (Bewertung)
Teilnehmer/in4711;Student A;a@example.edu;Zur Bewertung abgegeben;{};100,00;-
Teilnehmer/in4712;Stüdent Bé;b@example.edu;Keine Abgabe;;100,00;-
"""
BLANK = CANVAS.format("", "")


def filled(content, column, fractions, system):
    book = read_gradebook(content, "export.csv", column)
    seats = book.match(Student(id=id, system=system) for id in fractions)
    return book.fill({seat: fractions[id] for id, seat in seats.items()})


@pytest.mark.parametrize("column", ["Lab 1 (901)", "lab 1", "901"])
@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")]
)
def test_canvas(column, encoding, newline):
    content = BLANK.replace("\n", newline).encode(encoding)
    output = filled(content, column, {"123": 2 / 3, "124": 1, "125": 0}, "canvas")
    expected = CANVAS.format("16.67", "0.00").replace("\n", newline)
    assert output == expected.encode(encoding.replace("16", "8"))


def test_canvas_with_semicolons_and_a_title():
    export = "Student;ID;Section;Lab 1 (9)\nPunkte;;;12,50\nA, Student;123;A;{}\n"
    output = filled(f"Grades\n\n{export.format('')}".encode(), "9", {"123": 0.5}, "canvas")
    assert output.decode() == export.format("6,25")


def test_moodle():
    content = MOODLE.format("").encode()
    assert filled(content, None, {"4711": 0.5}, "moodle").decode() == MOODLE.format("40.00")
    assert [seat.late for seat in read_gradebook(content, "", None).seats] == [True, None]


def test_translated_moodle():
    output = filled(GERMAN.format("").encode(), "Bewertung", {"4711": 0.755}, "moodle")
    assert output.decode() == GERMAN.format("75,50")


@pytest.mark.parametrize(
    ("student", "row"),
    [
        (Student(id="123"), "123"),
        (Student(id="Login1"), "123"),
        (Student(id="77"), "123"),
        (Student(id="student_be"), "124"),
        (Student(id="Student C"), None),
        (Student(id="123", name="Someone Else", system="gradescope"), None),
        (Student(id="x", email="b@example.edu", system="gradescope"), "124"),
        (Student(id="125", name="Student A", system="moodle"), "123"),
        (Student(id="77", name="astudent", system="canvas"), None),
    ],
)
def test_who_matches_which_row(student, row):
    seat = read_gradebook(BLANK.encode(), "", "901").match([student]).get(student.id)
    assert (seat and seat.student.id) == row


def test_two_submissions_never_share_a_row():
    book = read_gradebook(BLANK.encode(), "", "901")
    assert book.match([Student(id="login1"), Student(id="Student A")]) == {}


@pytest.mark.parametrize(
    ("text", "column", "reason"),
    [
        (BLANK, None, r'(?s)needs a column.*--column "Lab 10 \(902\)"'),
        (BLANK, "Lab", "no single column named 'Lab'"),
        (BLANK, "Current Score", "no single column"),
        (BLANK.replace("25.00", ""), "901", "no Points Possible"),
        (BLANK.replace("25.00", "0"), "901", "not a number above 0"),
        (BLANK.replace("126", "125"), "901", "lines 6 and 7"),
        (BLANK.replace("126", "1.26E+02"), "901", "not a Canvas ID"),
        (BLANK.replace(",A,EX", ',"A,EX'), "901", "line 5: a quote"),
        (MOODLE.format("").replace("80.00", "Pass"), None, "graded in points"),
        (MOODLE.format(""), "Status", '--column "Grade"'),
        (GERMAN.format(""), None, '--column "Bewertung"'),
        ("name,grade\nA,\n", None, "neither Canvas's"),
    ],
)
def test_a_wrong_export_is_refused(text, column, reason):
    with pytest.raises(MrlabError, match=reason):
        read_gradebook(text.encode(), "export.csv", column)


cells = st.lists(st.text('a,;"\n ', max_size=4), min_size=1, max_size=4)


@given(cells, st.integers(0, 4), st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]))
def test_changing_a_cell_changes_no_other(row, column, quoting):
    row = [cell.lstrip(" ") for cell in row]
    text = io.StringIO()
    csv.writer(text, quoting=quoting).writerows([["x"] * 5, row])
    sheet = sheets.parse(text.getvalue().encode(), "", lambda header, _: len(header.cells) == 5)
    [changed] = csv.reader(io.StringIO(sheet.with_cell(sheet.rows[0], column, "1,5"), newline=""))
    row += [""] * (column + 1 - len(row))
    assert changed == [*row[:column], "1,5", *row[column + 1 :]]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@A1", " =1", "a;=1", "\t=1", "\r=1"])
def test_text_never_becomes_a_formula(text):
    assert not any(part.strip().startswith(tuple("=+-@")) for part in sheets.inert(text).split(";"))
