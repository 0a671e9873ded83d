"""Turns a split into records. A split ends at any byte, but each record is read whole, once."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from itertools import accumulate

from mrlab.engines.local.compression import codec_of, raw_chunks, unpacked_chunks
from mrlab.engines.local.lines import LINE_END, Cutter, with_line_feeds
from mrlab.engines.local.read_xml import read_xml
from mrlab.engines.local.records import Records
from mrlab.engines.local.split import Split
from mrlab.streaming.plan import LineFormat, Plan

KEY_SEPARATOR = "mapreduce.input.keyvaluelinerecordreader.key.value.separator"


def read_records(split: Split, plan: Plan) -> Iterator[Records]:
    if plan.input_format == "xml":
        yield from read_xml(split, plan.properties)
        return
    delimiter = _delimiter(plan)
    for offset, block in _own_lines(split, delimiter):
        if delimiter:
            *lines, unended = block.split(delimiter)
            lines += [unended] * bool(unended)
            lengths = [len(line) + len(delimiter) for line in lines]
        else:
            lines, lengths = block.splitlines(), list(map(len, block.splitlines(keepends=True)))
        if offset == 0:
            lines[0] = lines[0].removeprefix(BOM_UTF8)
        if plan.input_format == "key-value":
            # Hadoop takes the low byte of the separator's first character.
            character = (plan.properties.get(KEY_SEPARATOR) or "\t")[0]
            yield Records.parse(lines, LineFormat(bytes([ord(character) & 0xFF])))
        else:
            yield Records.of([b"%d" % n for n in accumulate(lengths[:-1], initial=offset)], lines)


def is_plain_text(plan: Plan) -> bool:
    """Whether the mapper reads just the file's lines, so that nobody need take them apart."""
    return plan.input_format == "text" and plan.hides_input_key and not _delimiter(plan)


def read_plain_text(split: Split) -> Iterator[bytes]:
    for offset, block in _own_lines(split, None):
        yield with_line_feeds(block if offset else block.removeprefix(BOM_UTF8))


def _delimiter(plan: Plan) -> bytes | None:
    if plan.input_format != "text":
        return None
    return plan.properties.data("textinputformat.record.delimiter", "") or None


def _own_lines(split: Split, delimiter: bytes | None) -> Iterator[tuple[int, bytes]]:
    """Blocks of lines, with their offsets.

    A split skips to its first line end, and reads on to the first line end past its own end.
    That is just what the next split skips.
    """
    packed = codec_of(split.path)
    if packed and split.start:
        return  # the first split of a compressed file reads it all
    ending = re.compile(re.escape(delimiter)) if delimiter else LINE_END
    chunks = unpacked_chunks(split.path) if packed else raw_chunks(split.path, split.start)
    offset = split.start
    for block in Cutter(delimiter).blocks(chunks):
        first, last = 0, None
        if offset == split.start > 0:
            first = found.end() if (found := ending.search(block)) else len(block)
        if not packed and offset + len(block) > split.end:
            # Delimiters may overlap, so only a search from the block's start finds the true ones.
            endings = ending.finditer(block, 0 if delimiter else max(0, split.end - offset))
            last = next((e.end() for e in endings if offset + e.start() >= split.end), None)
        if (own := block[first:last]) and (offset, own) != (0, BOM_UTF8):
            yield offset + first, own
        if last is not None:
            return
        offset += len(block)
