"""Each submission of the corpus gets its verdict and its diagnosis."""

import pytest

from proof import COURSE, graded, passing_steps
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


FIRST_SPLIT_ALONE = """\
import os, sys
if os.environ["mapreduce_task_partition"] != "0":
    sys.stdin.read()
    sys.exit()
"""


@pytest.mark.parametrize("lab", COURSE.labs, ids=lambda lab: lab.name)
def test_every_step_is_tried_on_several_splits_as_on_hadoop(lab, tmp_path):
    folder = lab.solution.copy(tmp_path / "work")
    for mapper in {folder / step.mapper for step in lab.steps}:
        mapper.write_text(FIRST_SPLIT_ALONE + mapper.read_text("utf-8"), "utf-8")
    assert [step.name for step in lab.steps if passing_steps(lab, folder, [step.name])] == []


def test_the_corpus_is_wide():
    assert sum(entry.right for entry in CORPUS) >= 25
    assert sum(not entry.right for entry in CORPUS) >= 60
    assert len({entry.diagnosis for entry in CORPUS if entry.diagnosis}) >= 35
