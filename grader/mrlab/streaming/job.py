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

    def shipped(self) -> dict[str, str]:
        """The path of each of `files`, by its name in a task's folder. The first of a name wins."""
        paths: dict[str, str] = {}
        for path, alias in map(split_alias, self.files):
            paths.setdefault(alias or path.rstrip("/").rpartition("/")[2], path)
        return paths


def split_alias(file: str) -> tuple[str, str]:
    """Parts `path#alias`. A `#` in the name of a folder on the way starts no alias."""
    path, mark, alias = file.rpartition("#")
    return (path, alias) if mark and "/" not in alias else (file, "")
