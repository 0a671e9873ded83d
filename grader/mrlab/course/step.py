"""A step of a lab: one MapReduce job, as `lab.toml` describes it."""

from typing import Annotated

from msgspec import Meta

from mrlab.course.settings import Settings

# A step whose source is INPUT reads the lab's own input. CHAIN names the last check of a lab,
# which runs the student's steps one after the other.
INPUT = "input"
CHAIN = "chain"

Points = Annotated[float, Meta(ge=0, le=1_000_000)]
Script = Annotated[str, Meta(pattern=r"^[A-Za-z_]\w*\.py$")]


class Step(Settings, frozen=True, kw_only=True):
    name: Annotated[str, Meta(pattern=r"^[a-z][a-z0-9_]*$")]
    title: str
    points: Points
    minutes: Annotated[int, Meta(ge=0)]
    source: str = INPUT
    mapper: Script
    combiner: Script | None = None
    reducer: Script | None = None  # without one the job is map-only
    reducers: Annotated[int, Meta(ge=1)] | None = None  # without it the grader varies the count
    options: tuple[str, ...] = ()  # Hadoop's arguments that the lab owns
    parameters: tuple[str, ...] = ()
    samples: tuple[str, ...] = ()  # the files in data/ that it reads; without it, all of them
    columns: Annotated[tuple[str, ...], Meta(min_length=1)]
    numbers: tuple[str, ...] = ()  # the columns that are compared to within a tolerance
    ordered: bool = False
    counters: tuple[Annotated[str, Meta(pattern=r"^[^,]+,[^,]+$")], ...] = ()  # GROUP,NAME
    words: bool = False  # it cuts its input into words, so the usual slips there are looked for
    hints: tuple[str, ...] = ()
    opening_hints: Annotated[int, Meta(ge=0)] = 0  # so many are about its first check alone

    @property
    def scripts(self) -> tuple[str, ...]:
        return tuple(filter(None, [self.mapper, self.combiner, self.reducer]))

    @property
    def args_file(self) -> str:
        return f"{self.name}.args"
