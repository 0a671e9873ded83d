"""The user's functions as a streaming mapper, combiner and reducer."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from types import GeneratorType
from typing import Any, TextIO

from mrlab.errors import MrlabError
from mrlab.link.task.pairs import Pair, Write, as_pair, as_pairs, read_pairs, write_pairs
from mrlab.link.task.ranks import rank
from mrlab.link.task.shuffle import Shuffle

type Mapper = Callable[[Any, Any], Iterable[Pair] | Mapping[Any, Any]]
type Reducer = Callable[[Any, Iterator[Any]], Iterable[Pair] | Mapping[Any, Any]]


@dataclass
class Role:
    function: Mapper | None  # None passes pairs on as they are
    shuffle: Shuffle | None  # None in a job with no reducers
    given: Pair | None = None  # the arguments of the latest call, for a failure's report

    def mapper(self, source: TextIO, write: Write) -> None:
        pairs = read_pairs(source, os.environ.get("mapreduce_map_input_file", "The input"))
        send = self.shuffle.write if self.shuffle else write_pairs
        send(chain.from_iterable(self._calls(pairs)) if self.function else pairs, write)

    def combiner(self, source: TextIO, write: Write) -> None:
        """Hadoop does not sort a combiner's output again, so it must stay in order."""
        assert self.shuffle
        for pairs in self._calls(self.shuffle.groups(source)):
            assert self.given
            kept = _with_key(self.given[0], pairs)
            if self.shuffle.values:
                lines: list[str] = []
                self.shuffle.write(kept, lines.append)
                write("".join(sorted(lines)))
            else:
                self.shuffle.write(kept, write)

    def reducer(self, source: TextIO, write: Write) -> None:
        assert self.shuffle
        if self.function:
            write_pairs(chain.from_iterable(self._calls(self.shuffle.groups(source))), write)
        else:
            write_pairs(self.shuffle.pairs(source), write)

    def _calls(self, arguments: Iterable[Pair]) -> Iterator[Iterable[Pair]]:
        assert self.function
        for self.given in arguments:
            result = self.function(*self.given)
            yield result if type(result) is GeneratorType else _returned(result)
            self.given = None


def _returned(result: Any) -> Iterable[Pair]:
    if not isinstance(result, Iterable) or (isinstance(result, tuple) and len(result) == 2):
        raise MrlabError(
            f"It returned {result!r:.80}. Write `yield key, value`, or return a list of pairs."
        )
    return as_pairs(result)


def _with_key(key: object, pairs: Iterable[object]) -> Iterator[Pair]:
    expected = rank(key)
    for new_key, value in map(as_pair, pairs):
        if rank(new_key) != expected:
            raise MrlabError(
                f"It yielded the key {new_key!r:.80}. A combiner must keep its key, since Hadoop "
                "does not sort its output again. Change keys in the reducer."
            )
        yield new_key, value
