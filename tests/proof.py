"""Grades many submissions quickly, for the tests that prove the grader."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from mrlab.checks.session import check_lab
from mrlab.course.course import built_in_course

COURSE = built_in_course()


def graded(lab, folder, **options):
    result = check_lab(lab, folder, course=COURSE, **options)
    assert not result.has_error, [c.message for c in result.checks if c.status == "error"]
    return result


def passing_steps(lab, folder, steps, **options):
    result = graded(lab, folder, steps=steps, explains=False, **options)
    return {step for step, checks in result.steps.items() if all(map(has_passed, checks))}


def has_passed(check):
    return check.status == "passed"


def on_all_cores(work, *arguments):
    """`work` must be of an importable module."""
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        return list(pool.map(work, *arguments))


def statuses(lab_name, folder, steps, seed):
    result = graded(COURSE.lab(lab_name), folder, steps=steps, seed=seed, explains=False)
    return {f"{check.step}: {check.name}": check.status for check in result.checks}
