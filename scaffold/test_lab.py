"""The checks. Students read each docstring, and the weights share out the step's points."""

from mrlab.checks import check


@check("highest", weight=3)
def test_job(step):
    """the job finds each station's highest reading"""
    step.is_right()


@check("highest", weight=2, after=[test_job])
def test_any_schedule(step):
    """the job is right however Hadoop runs it"""
    step.is_right_under_any_schedule()
