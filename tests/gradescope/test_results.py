"""What results.json shows, and when."""

import json
from dataclasses import replace

import pytest

from autograders import graded, shown_early
from mrlab.classroom.gradescope.results import checked
from mrlab.results import CheckResult, Exhibit, Result


def result(status, text):
    score = 3 * (status == "passed")
    check = CheckResult(
        name="it counts",
        step="count",
        status=status,
        score=score,
        max_score=3,
        message=text,
        exhibits=(Exhibit(label="input", lines=(text,)),),
    )
    about = dict.fromkeys(("lab", "title", "course", "course_version", "engine"), "x")
    return Result(**about, score=score, max_score=3, checks=(check,), notes=(text,))


def render(public, private):
    return json.loads(checked([], public, private))


def test_the_private_run_alone_gives_points_and_shows_nothing_early():
    public = result("passed", "open")
    right, wrong = (render(public, result(status, "secret")) for status in ("passed", "failed"))
    assert (right["score"], wrong["score"]) == (3, 0)
    assert sum(test.get("max_score", 0) for test in wrong["tests"]) == 3
    assert shown_early(right) == shown_early(wrong)
    assert "secret" in graded(wrong)[0]["output"] and "secret" not in str(shown_early(wrong))


@pytest.mark.parametrize("private", ["secret", result("error", "secret")], ids=["none", "error"])
def test_a_fault_of_ours_never_passes_for_a_grade(private):
    early = shown_early(render(result("passed", "open"), private))
    assert "not a grade yet" in early["output"] and "secret" not in str(early)


def test_a_students_text_stays_text():
    text = "<b>\x1b[2J\x00\udcff"
    results = render(replace(result("failed", text), optional=("count",)), result("failed", text))
    assert {value for key, value in results.items() if key.endswith("_format")} == {"text"}
    assert r"<b>\x1b[2J\x00\udcff" in results["output"]
    assert results["tests"][0]["name"] == "Public, count (optional): it counts"
