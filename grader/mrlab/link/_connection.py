"""Export pairs, run jobs and read their results, on any engine."""

import os
import posixpath
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any, Self, get_args

from mrlab.engines import connect as engines
from mrlab.engines.base import Engine
from mrlab.errors import MrlabError
from mrlab.link._failures import JobError
from mrlab.link._files import Files, Place, drafting, is_data, name_of
from mrlab.link._jobs import cast_roles, streaming_job
from mrlab.link._progress import Notices, watching
from mrlab.link._reading import codec_of, read_file
from mrlab.link._sequence_files import write_sequence_file
from mrlab.link._shipping import pack
from mrlab.link.task.pairs import Pair, as_pairs, as_text, write_pairs
from mrlab.link.task.roles import Mapper, Reducer
from mrlab.link.task.shuffle import Direction, Shuffle
from mrlab.streaming.counters import Counters
lazy from mrlab.engines.local.engine import LocalEngine
lazy from mrlab.engines.local.subprocess_runner import SubprocessRunner

type Inputs = Place | Iterable[Place]


@dataclass(frozen=True)
class FinishedJob:
    """It stands for its output wherever a path is wanted, so that jobs chain."""

    output: str
    parts: tuple[str, ...]
    counters: Counters = field(repr=False)

    def __fspath__(self) -> str:
        return self.output


def connect(engine: engines.EngineName = "local", *, progress: bool = True) -> Connection:
    """`local` is mrlab's own engine, `cluster` its cluster in Docker, and `hadoop` that on PATH."""
    if engine not in get_args(engines.EngineName):
        raise MrlabError(f"There is no engine {engine!r}. Use 'local', 'cluster' or 'hadoop'.")
    if engine != "local":
        return Connection(engines.connect(engine, Notices()), progress=progress)
    runner = SubprocessRunner()
    connection = Connection(LocalEngine(runner), progress=progress)
    connection._closing.callback(runner.close)
    return connection


class Connection(Files):
    def __init__(self, engine: Engine, *, progress: bool = True) -> None:
        super().__init__(engine.store)
        self._engine, self._progress = engine, progress

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> str:
        raise TypeError("a connection stays on this machine")

    def close(self) -> None:
        """Deletes the scratch folders. All other files stay."""
        self._closing.close()

    def export(
        self,
        path: Place,
        pairs: Iterable[Pair] | Mapping[Any, Any],
        *,
        sequence_file: bool = False,
        overwrite: bool = False,
    ) -> int:
        """Writes the pairs to one file as they come, and returns how many there were."""
        if codec_of(name := name_of(path)):
            raise MrlabError(f"Hadoop would take {name} for a compressed file. Drop the suffix.")
        with drafting(self._store, name, overwrite) as draft, self._store.write(draft) as file:
            if sequence_file:
                return write_sequence_file(as_pairs(pairs), file)
            with as_text(file) as text:
                return write_pairs(as_pairs(pairs), text.write)

    def read(self, inputs: Inputs) -> Iterator[Pair]:
        """The pairs of files, folders or patterns, as they come. A line of text is (line, None)."""
        files = [file for path in self._inputs(inputs) for file in self._data_files(path)]
        return chain.from_iterable(read_file(self._store, file) for file in files)

    def mapreduce(
        self,
        inputs: Inputs,
        output: Place,
        mapper: Mapper | None = None,
        reducer: Reducer | None = None,
        *,
        combiner: Reducer | None = None,
        reducers: int | None = None,
        key_order: Direction = "ascending",
        value_order: Direction | None = None,
        overwrite: bool = False,
        modules: Sequence[str] = (),
        files: Sequence[Place] = (),
        properties: Mapping[str, object] | None = None,
    ) -> FinishedJob:
        """Runs a job to its end, or raises JobError and leaves `output` as it was.

        `mapper(key, value)`, `combiner(key, values)` and `reducer(key, values)` yield pairs. With
        no reducer the job only maps, unless `reducers` is given. `value_order` asks for a
        secondary sort. `modules` and `files` go to the workers, and `properties` are Hadoop's -D.
        """
        if reducers is None:
            reducers = 0 if reducer is None else 1
        roles = cast_roles(mapper, combiner, reducer, reducers, Shuffle(key_order, value_order))
        paths, output = self._inputs(inputs), name_of(output)
        settings = {"mapreduce.job.name": posixpath.basename(output), **(properties or {})}
        with (
            tempfile.TemporaryDirectory(prefix="mrlab-") as folder,
            drafting(self._store, output, overwrite) as draft,
        ):
            shipped = (*pack(roles, _names(modules), Path(folder)), *_names(files))
            job = streaming_job(paths, draft, roles, reducers, shipped, settings)
            with watching(output, self._progress) as observer:
                result = self._engine.run(job, observer=observer)
            if result.failures:
                raise JobError(result.failures[0])
        parts = (posixpath.join(output, posixpath.basename(part)) for part in result.parts)
        return FinishedJob(output, tuple(parts), result.counters)

    def sort_by_value(
        self, inputs: Inputs, output: Place, *, reverse: bool = False, overwrite: bool = False
    ) -> FinishedJob:
        """A job that puts pairs in the order of their values, and those that tie by their keys."""
        return self.mapreduce(
            inputs,
            output,
            lambda key, value: [(value, (key, value))],
            lambda _, pairs: pairs,
            key_order="descending" if reverse else "ascending",
            value_order="ascending",
            overwrite=overwrite,
        )

    def _inputs(self, inputs: Inputs) -> list[str]:
        if not (names := _names(inputs)):
            raise MrlabError("The list of inputs is empty.")
        return [path for name in names for path in self._matches(name)]

    def _data_files(self, path: str) -> list[str]:
        if not self._store.is_folder(path):
            return [path]
        return list(filter(is_data, self._store.children(path)))


def _names(places: Inputs) -> list[str]:
    return list(map(name_of, [places] if isinstance(places, str | os.PathLike) else places))
