"""Copies are found, and right answers that are merely short are not."""

from mrlab.classroom.similarity import Comparison

STARTER = {"mapper.py": "".join(f"given_{n} = {n} + len('x')\n" for n in range(60)).encode()}
ORIGINAL = b"""
import sys

def rows(stream):
    # one pair a line
    for line in stream:
        key, _, value = line.rstrip("\\n").partition("\\t")
        try:
            yield key, int(value)
        except ValueError:
            print("reporter:counter:bad,rows,1", file=sys.stderr)

def emit(key, total, seen):
    if key is not None and total > 0:
        sys.stdout.write("%s\\t%d\\n" % (key, total))
        seen[len(key)] = seen.get(len(key), 0) + 1

current, total, seen = None, 0, {}
for key, value in rows(sys.stdin):
    if key != current:
        emit(current, total, seen)
        current, total = key, 0
    total += value
emit(current, total, seen)
"""
SHORT = b"import sys\nfor line in sys.stdin:\n    for w in line.split():\n        print(w, 1)\n"


def disguised(suffix):
    code = ORIGINAL.replace(b"# one pair a line", b"# my own work")
    for name in (b"key", b"total", b"seen", b"current", b"value", b"emit", b"line"):
        code = code.replace(name, name + suffix)
    return code


def groups(scripts, model=SHORT, teams=()):
    comparison = Comparison(STARTER, {"mapper.py": model})
    for student, code in scripts.items():
        team = "team" if student in teams else ""
        comparison.add(student, {"mapper.py": STARTER["mapper.py"] + code}, team)
    return [(group.kind, group.students, group.like_model) for group in comparison.groups()]


def test_a_copy_is_found_whatever_its_spacing():
    respaced = ORIGINAL.replace(b"    ", b"\t").replace(b"\n", b"\r\n\r\n").replace(b'"', b"'")
    assert groups({"a": ORIGINAL, "b": respaced, "c": SHORT}) == [("copy", ("a", "b"), False)]


def test_new_names_and_comments_hide_nothing():
    assert groups({"a": ORIGINAL, "b": disguised(b"2")}) == [("disguise", ("a", "b"), False)]


def test_a_copy_of_the_model_is_found():
    assert groups({"a": ORIGINAL}, model=ORIGINAL) == [("copy", ("a",), True)]


def test_the_starter_and_short_answers_do_not_count():
    assert groups({"a": b"", "b": b"", "c": SHORT, "d": SHORT}) == []


def test_a_structure_that_many_found_does_not_count():
    assert groups({str(n): disguised(b"%d" % n) for n in range(8)}) == []


def test_partners_are_not_compared():
    assert groups({"a": ORIGINAL, "b": ORIGINAL}, teams="ab") == []


def test_code_that_python_rejects_is_compared_too():
    broken = ORIGINAL + b"\0\xff'''(\n"
    assert groups({"a": broken, "b": broken}) == [("copy", ("a", "b"), False)]
