"""What went through each stage of a job: exact totals, and the records of a sample of keys."""

from dataclasses import asdict, dataclass
from typing import Any

FORMAT = 1

# A key, a value, and the row's place in `JobTrace.followed`, or None if it has none.
type Row = tuple[str, str, int | None]


@dataclass(frozen=True, kw_only=True)
class Lane:
    """The records of one task at one stage."""

    stage: str
    task: str  # empty for all the map tasks that are not shown, taken together
    reducer: int | None  # whose share this is
    total: int
    rows: list[Row]  # some or all, in their order
    counts: list[tuple[int, int]]  # a place in `JobTrace.followed`, and all its records here


@dataclass(frozen=True, kw_only=True)
class MapTask:
    task: str
    file: str
    start: int
    length: int


@dataclass(frozen=True, kw_only=True)
class ReduceTask:
    task: str
    keys: int
    busiest: tuple[str, int] | None  # the key with the most records, and how many


@dataclass(frozen=True, kw_only=True)
class Failure:
    task: str
    role: str
    text: str


@dataclass(frozen=True, kw_only=True)
class JobTrace:
    name: str
    scripts: dict[str, str]  # by role
    map_count: int
    maps: list[MapTask]  # the first few
    reducers: list[ReduceTask]
    # A key of several fields is followed by its first, which is what a reducer mostly groups by.
    followed: list[str]
    long_keys: bool  # whether a key may have several fields
    sampled: bool  # whether there are keys besides those followed
    lanes: list[Lane]
    logs: list[tuple[str, str, str]]  # a task, a role, and the end of its stderr
    failure: Failure | None


@dataclass(frozen=True, kw_only=True)
class Trace:
    format: int = FORMAT
    jobs: list[JobTrace]
    alone: str | None = None  # the one role that was run, on input made for it

    def plain(self) -> dict[str, Any]:
        """As the viewer reads it, once it is JSON."""
        return asdict(self)
