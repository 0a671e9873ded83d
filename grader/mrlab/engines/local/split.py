"""Finds the input files and cuts them into splits, one for each map task."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from math import ceil
from pathlib import Path

from mrlab.engines.local.compression import codec_of, raw_chunks
from mrlab.engines.local.lines import Cutter
from mrlab.engines.local.store import LocalStore
from mrlab.streaming.errors import BadPathError, RejectedJobError, UnsupportedError
from mrlab.streaming.globs import split_commas
from mrlab.streaming.plan import MOST_TASKS, Plan
from mrlab.streaming.properties import Properties

FILE_INPUT = "mapreduce.input.fileinputformat."
HDFS_BLOCK = 128 << 20
SLOP = 1.1  # the last split may be a tenth larger, so that no tiny one is left
WORTH_A_CORE = 8 << 20


@dataclass(frozen=True)
class Split:
    path: Path
    start: int
    length: int

    @property
    def end(self) -> int:
        return self.start + self.length


def make_splits(plan: Plan, split_size: int | None, cores: int) -> list[Split]:
    """The largest come first, as Hadoop numbers its map tasks."""
    try:
        files = [(path, path.stat().st_size) for path in _input_files(plan)]
        if plan.input_format == "n-line":
            lines = plan.properties.number("mapreduce.input.lineinputformat.linespermap", 1)
            splits = (split for path, _ in files for split in _cut_by_lines(path, lines))
        else:
            size = split_size or _split_size(plan, sum(size for _, size in files), cores)
            splits = (split for path, length in files for split in _cut(path, length, size))
        found = list(islice(splits, MOST_TASKS + 1))
    except OSError as error:
        raise BadPathError(f"Cannot read the input {error.filename}: {error.strerror}") from None
    if len(found) > MOST_TASKS:
        raise RejectedJobError(f"The input makes over {MOST_TASKS:,} map tasks. Use larger splits.")
    return sorted(found, key=lambda split: -split.length)


def _split_size(plan: Plan, total: int, cores: int) -> int:
    properties = plan.properties
    maps = max(1, properties.number("mapreduce.job.maps", 2))
    if plan.reducers and "mapreduce.job.maps" not in properties:
        # Unlike Hadoop, give each core an equal share of a large input.
        rounds = ceil(total / cores / HDFS_BLOCK)
        maps = max(maps, min(cores * rounds, total // WORTH_A_CORE))
    least = properties.number(FILE_INPUT + "split.minsize", 1)
    return max(1, least, min(total // maps, HDFS_BLOCK))


def _cut(path: Path, length: int, size: int) -> Iterator[Split]:
    start = 0
    if codec_of(path) in (None, ".bz2"):
        while (length - start) / size > SLOP:
            yield Split(path, start, size)
            start += size
    yield Split(path, start, length - start)


def _cut_by_lines(path: Path, lines_per_split: int) -> Iterator[Split]:
    """A line on a boundary goes to the earlier split, so each boundary is one byte early."""
    if codec_of(path):
        raise UnsupportedError(f"NLineInputFormat on the compressed file {path.name}")
    blocks = Cutter().blocks(raw_chunks(path))
    lengths = (len(line) for block in blocks for line in block.splitlines(keepends=True))
    start = 0
    while length := sum(islice(lengths, lines_per_split if lines_per_split > 0 else None)):
        yield Split(path, start - 1, length) if start else Split(path, 0, length - 1)
        start += length


def _input_files(plan: Plan) -> Iterator[Path]:
    for pattern in (pattern for text in plan.job.inputs for pattern in split_commas(text)):
        if not pattern:
            raise RejectedJobError("-input has an empty path. Look for a stray comma.")
        try:
            found = list(map(Path, LocalStore().glob(pattern)))
        except ValueError as error:
            raise BadPathError(f"Illegal file pattern {pattern}: {error}") from None
        visible = [path for path in found if not _is_hidden(path)]
        if not visible:
            why = " (Hadoop does not see names that begin with _ or .)" * bool(found)
            raise BadPathError(f"Input path does not exist: {pattern}{why}")
        for path in visible:
            yield from _children(path, plan.properties) if path.is_dir() else [_file(path)]


def _children(folder: Path, properties: Properties) -> Iterator[Path]:
    recursive = FILE_INPUT + "input.dir.recursive"
    for path in sorted(path for path in folder.iterdir() if not _is_hidden(path)):
        if not path.is_dir():
            yield _file(path)
        elif properties.flag(recursive, False):
            yield from _children(path, properties)
        elif not properties.flag(FILE_INPUT + "input.dir.nonrecursive.ignore.subdirs", False):
            raise BadPathError(f"Not a file: {path}. To read subfolders, add -D {recursive}=true")


def _file(path: Path) -> Path:
    if not path.is_file():
        raise BadPathError(f"Not a file: {path}. Save the input in a regular file first.")
    path.open("rb").close()  # so that a forbidden file stops the job before it starts
    return path.absolute()


def _is_hidden(path: Path) -> bool:
    return path.name.startswith(("_", ".")) and path.name != ".."
