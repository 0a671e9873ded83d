"""Each submission of the corpus gets its verdict and diagnosis, whatever the seed."""


import pytest

from mrlab.checks.session import check_lab
from mrlab.course.course import built_in_course
from submissions import CORPUS

COURSE = built_in_course()


def graded(entry, folder, **options):
    lab = COURSE.lab(entry.lab)
    result = check_lab(lab, entry.write(folder), course=COURSE, steps=entry.steps(lab), **options)
    assert not result.has_error, [c.message for c in result.checks if c.status == "error"]
    return result


@pytest.mark.parametrize("entry", CORPUS, ids=str)
def test_verdict_and_diagnosis(entry, tmp_path):
    result = graded(entry, tmp_path)
    failure = result.first_failure
    if entry.right:
        assert failure is None
        assert result.score == result.max_score
        return
    assert result.score < result.max_score
    assert (failure.diagnosis or "") == entry.diagnosis, failure
    if entry.fails is not None:
        lost = {check.step for check in result.checks if check.status != "passed"}
        assert lost == set(entry.fails)


def test_the_corpus_is_wide():
    assert sum(entry.right for entry in CORPUS) >= 25
    assert sum(not entry.right for entry in CORPUS) >= 60
