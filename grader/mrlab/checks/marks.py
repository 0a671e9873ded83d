"""`@check`: what turns a pytest test into a graded check."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

type Test = Callable[..., None]


@dataclass(frozen=True)
class Check:
    step: str
    weight: float
    after: Sequence[Test]
    sentence: str


def check(step: str, weight: float = 1, after: Sequence[Test] = ()) -> Callable[[Test], Test]:
    """Marks a test, whose docstring is the sentence that the student reads.

    A step's points are shared among its checks by `weight`. A check is skipped if one that it
    comes `after` did not pass.
    """

    def mark(test: Test) -> Test:
        sentence = " ".join((test.__doc__ or test.__name__).split())
        vars(test)["mrlab_check"] = Check(step, weight, after, sentence)
        return test

    return mark


def check_of(item: object) -> Check | None:
    """The mark on a collected test."""
    return getattr(getattr(item, "function", None), "mrlab_check", None)
