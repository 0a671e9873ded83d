"""Files of pairs: on each line a mark, the key, a tab and the value.

The mark is on every line, so that any split, copy or join of such files can still be told from
plain text. A line of plain text is a key whose value is None.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from io import TextIOWrapper
from itertools import chain, repeat
from json.encoder import encode_basestring as quote
from typing import IO, Any, TextIO

from mrlab.errors import MrlabError
from mrlab.link.task.values import HUGE, decode, encode

type Pair = tuple[Any, Any]
type Write = Callable[[str], object]

MARK = "\x1e\x01"  # ASCII's record separator, then the number of this format
BLOCK = 1 << 16


def as_text(file: IO[bytes], encoding: str = "utf-8") -> TextIOWrapper:
    """Like Hadoop, it ends a line at LF, CR or CRLF. Any str fits, even half a surrogate pair."""
    return TextIOWrapper(file, encoding, "surrogatepass")


def blocks(file: TextIO) -> Iterator[str]:
    """Whole lines, many at a time, without the last line feed."""
    while block := file.read(BLOCK):
        yield (block + file.readline()).removesuffix("\n")


def write_pairs(pairs: Iterable[object], write: Write) -> int:
    count = 0
    for pair in pairs:
        key, value = pair if type(pair) is tuple and len(pair) == 2 else as_pair(pair)
        # The commonest types skip a call.
        key = quote(key) if type(key) is str else encode(key)
        value = value if type(value) is int and abs(value) < HUGE else encode(value)
        write(f"{MARK}{key}\t{value}\n")
        count += 1
    return count


def as_pair(item: object) -> Pair:
    match item:
        case (key, value):
            return key, value
    raise MrlabError(f"{item!r:.80} is not a pair. Give two things each time: `yield key, value`")


def as_pairs(pairs: Iterable[Pair] | Mapping[Any, Any]) -> Iterable[Pair]:
    return pairs.items() if isinstance(pairs, Mapping) else pairs


def read_pairs(file: TextIO, name: str) -> Iterator[Pair]:
    return chain.from_iterable(_parse(block, name) for block in _text_blocks(file, name))


def _text_blocks(file: TextIO, name: str) -> Iterator[str]:
    try:
        for block in blocks(file):
            if "\0" in block:
                raise UnicodeError("it holds a zero byte")
            yield block
    except UnicodeError as error:
        raise MrlabError(
            f"{name} is neither pairs nor text in UTF-8 ({error}).\n"
            "For text in another encoding: hadoop.upload_text(FILE, NEW)\n"
            "For a SequenceFile: hadoop.export(NEW, hadoop.read(OLD))"
        ) from None


def _parse(block: str, name: str) -> Iterable[Pair]:
    if MARK not in block:
        return zip(block.split("\n"), repeat(None))
    lines = block.count("\n") + 1
    if f"\n{block}".count(f"\n{MARK}") < lines:
        return chain.from_iterable(
            _parse(line, name) if line.startswith(MARK) else [(line, None)]
            for line in block.split("\n")
        )
    try:
        flat = decode(f"[{block.replace(MARK, '').replace('\t', ',').replace('\n', ',')}]")
        if len(flat) != 2 * lines:
            raise ValueError("a line lacks its key or its value")
    except (ValueError, TypeError, RecursionError) as error:
        raise MrlabError(f"{name} holds a damaged pair ({error}). Write it again.") from None
    return zip(flat[::2], flat[1::2], strict=True)
