"""Counters, which add up in the task and reach Hadoop when it ends."""

import operator
import re

from mrlab.errors import MrlabError

# Hadoop drops, cuts or trims any other name.
NAME = re.compile(r"(?! )[^,]{1,64}(?<! )")

totals: dict[tuple[str, str], int] = {}


def count(group: str, name: str, amount: int = 1) -> None:
    """Adds to `job.counters[group][name]`. Call it from a mapper, a combiner or a reducer."""
    if (group, name) not in totals:
        for text in (group, name):
            if not (isinstance(text, str) and text.isprintable() and NAME.fullmatch(text)):
                raise MrlabError(
                    f"{text!r:.100} cannot name a counter or its group. Hadoop takes 1 to 64 "
                    "printable characters, with no comma, and no space at either end."
                )
    totals[group, name] = totals.get((group, name), 0) + operator.index(amount)


def report() -> str:
    return "".join(
        f"\nreporter:counter:{group},{name},{n}\n" for (group, name), n in totals.items()
    )
