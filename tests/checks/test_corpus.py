"""Each submission of the corpus gets its verdict and its diagnosis."""

import pytest

from proof import COURSE, graded
from submissions import CORPUS


@pytest.mark.parametrize(
    "entry",
    # .ci/run has time for a third of them.
    [pytest.param(e, marks=[pytest.mark.full] if n % 3 else []) for n, e in enumerate(CORPUS)],
    ids=str,
)
def test_verdict_and_diagnosis(entry, tmp_path):
    lab = COURSE.lab(entry.lab)
    # The other steps are the solution's, which `mrlab verify` proves.
    steps = [] if entry.right or entry.fails else entry.changed_steps(lab)
    result = graded(lab, entry.write(tmp_path), steps=steps)
    failure = result.first_failure
    if entry.right:
        assert failure is None
        assert result.score == result.max_score
        return
    assert result.score < result.max_score
    assert (failure.diagnosis or "") == entry.diagnosis, failure
    if entry.fails:
        assert {c.step for c in result.checks if c.status != "passed"} == set(entry.fails)


def test_the_corpus_is_wide():
    assert sum(entry.right for entry in CORPUS) >= 25
    assert sum(not entry.right for entry in CORPUS) >= 60
    assert len({entry.diagnosis for entry in CORPUS if entry.diagnosis}) >= 35
