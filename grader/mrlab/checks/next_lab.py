"""Finds what a student should work on next."""

from mrlab.checks.session import check_lab
from mrlab.course.course import Course
from mrlab.course.lab import Lab
from mrlab.course.workspace import scripts_folder
from mrlab.results import Result


def first_unfinished(course: Course) -> tuple[Lab, Result]:
    """The first lab of the workspace that does not pass, or else the last one."""
    for lab in course.labs:
        result = check_lab(lab, scripts_folder(lab, None), course=course)
        if not result.passed:
            break
    return lab, result
