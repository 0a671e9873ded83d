"""Gradescope's results.json.

The checks run twice. Under the public seed they show at once, and carry no points. Under the
private seed they are the grade, and Gradescope hides them and the total until grades are published.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

import msgspec

from mrlab.classroom.sheets import points
from mrlab.reports import terminal
from mrlab.reports.visible import harmless
from mrlab.results import Result

type Visibility = Literal["visible", "after_published"]

NOT_A_GRADE = (
    "The grader did not finish, so this is not a grade yet. Submit again, and tell your "
    "instructor if this message stays."
)


class Test(msgspec.Struct, kw_only=True, omit_defaults=True):
    number: str
    name: str
    status: Literal["passed", "failed"]
    output: str
    visibility: Visibility
    score: float | None = None
    max_score: float | None = None


def unchecked(remarks: Sequence[str]) -> bytes:
    """For a submission in which there is nothing to run."""
    return _document(0, remarks, [])


def checked(remarks: Sequence[str], public: Result | str, private: Result | str) -> bytes:
    """In place of a result there may be the reason why there is none.

    Of `private`, all that shows early is whether it is complete: even a time could carry input.
    """
    if isinstance(public, str):
        summary = [f"The public checks did not finish. {public}"]
    else:
        summary = [
            f"Public checks: {points(public.score)}/{points(public.max_score)}, as `mrlab check` "
            "gives. Your grade comes from the same checks on other input, and shows when grades "
            "are published.",
            *public.notes,
        ]
    is_grade = isinstance(private, Result) and not private.has_error
    return _document(
        0 if isinstance(private, str) else private.score,
        [*[NOT_A_GRADE] * (not is_grade), *summary, *remarks],
        [*_tests(public, 1, "Public", "visible"), *_tests(private, 2, "Graded", "after_published")],
    )


def _tests(result: Result | str, part: int, title: str, visibility: Visibility) -> Iterator[Test]:
    if isinstance(result, str):
        yield Test(
            number=str(part),
            name=f"{title} checks",
            status="failed",
            output=harmless(result),
            visibility=visibility,
        )
        return
    counts = visibility == "after_published"
    for number, check in enumerate(result.checks, 1):
        step = f"{check.step} (optional)" if check.step in result.optional else check.step
        _, _, details = terminal.describe(replace(check, name="")).plain.partition("\n")
        yield Test(
            number=f"{part}.{number}",
            name=harmless(f"{title}, {step}: {check.name}"),
            status="passed" if check.status == "passed" else "failed",
            output=details,
            visibility=visibility,
            score=check.score if counts else None,
            max_score=check.max_score if counts else None,
        )


def _document(score: float, remarks: Sequence[str], tests: list[Test]) -> bytes:
    return msgspec.json.encode(
        {
            "score": score,
            "output": "\n".join(map(harmless, remarks)),
            "output_format": "text",
            "test_output_format": "text",
            "test_name_format": "text",
            "visibility": "visible",
            "stdout_visibility": "hidden",
            "tests": tests,
        }
    )
