import pytest

from mrlab.classroom.overrides import HEADER, Override, read_overrides
from mrlab.classroom.roster import Roster
from mrlab.errors import MrlabError

CLEAN = HEADER + "123,count,4.5,The café demo\nlogin1,,9,Extension\n124,answers.md,2,Clear\n"
EXPECTED = {
    "123": {"count": Override(4.5, "The café demo", 6), "total": Override(9, "Extension", 9)},
    "124": {"written": Override(2, "Clear", 3)},
}


@pytest.fixture
def read(tmp_path):
    roster = Roster()
    roster.add("123", "123", ["login1"], ["Student A"])
    roster.add("124", "124", [], ["Student C"])
    roster.add("125", "125", [], ["Student C"])

    def read(text, encoding="utf-8"):
        (tmp_path / "overrides.csv").write_bytes(text.encode(encoding))
        maxima = {"count": 6, "written": 3, "total": 9}
        return read_overrides(tmp_path / "overrides.csv", roster, maxima)

    return read


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8"),
        (CLEAN.replace("\n", "\r\n"), "utf-8-sig"),
        (CLEAN.replace(",", ";").replace("4.5", "4,5"), "cp1252"),
        (CLEAN.replace(",", "\t"), "utf-16"),
        (CLEAN.replace("4.5", "4.5E+00").replace("124", "124.0").replace(" ", "\xa0"), "utf-8"),
        ("Lab 1\n\n" + CLEAN.replace(HEADER, HEADER.title()).replace("\n", "\n,,,\n"), "utf-8"),
        (CLEAN.replace(",", " , ") + "125,written,,\n", "utf-8"),
    ],
)
def test_however_it_was_saved(read, text, encoding):
    assert read(text, encoding) == EXPECTED


def test_a_reason_may_hold_a_bare_comma(read):
    assert read(HEADER + "123,,9,Ill, with a note")["123"]["total"].reason == "Ill, with a note"


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ("999,,5,x", "line 2: '999' is not in this class"),
        ("Student C,,5,x", "could be 124 or 125"),
        ("123,cuont,5,x", "no step 'cuont'. Use count, written, total"),
        ("123,count,7,x", "from 0 to 6"),
        ("123,count,nan,x", "from 0 to 6"),
        ("123,count,-1,x", "from 0 to 6"),
        ("123,count,4,5,x", "Write 4.5"),
        ("123,count,4,", "reason is empty"),
        ("123,,4,x\nstudent a,total,5,y", "line 3.*already"),
    ],
)
def test_a_mistake_names_its_line(read, rows, reason):
    with pytest.raises(MrlabError, match=reason):
        read(HEADER + rows)
