"""One Hadoop Streaming command as an immutable value."""

from dataclasses import dataclass

type Pairs = tuple[tuple[str, str], ...]


@dataclass(frozen=True, kw_only=True)
class Job:
    inputs: tuple[str, ...]  # -input: globs in the engine's file store
    output: str  # -output: a folder there that must not exist yet
    mapper: str | None = None
    combiner: str | None = None
    reducer: str | None = None
    reducers: int | None = None  # -numReduceTasks
    files: tuple[str, ...] = ()  # -files: `path` or `path#alias` on the submitting machine
    env: Pairs = ()  # -cmdenv
    properties: Pairs = ()  # -D; the last value of a name wins
    partitioner: str | None = None
    input_format: str | None = None
    input_reader: str | None = None
    output_format: str | None = None
    io: str | None = None
    lazy_output: bool = False
