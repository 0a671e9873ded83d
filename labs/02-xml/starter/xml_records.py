"""Reads the records that StreamXmlRecordReader hands to a mapper. Both mappers import this."""

import sys
import xml.etree.ElementTree as ET


def read_records(end_marker):
    """Yields each well-formed record on standard input, as an Element."""
    for line in sys.stdin:
        # TODO: a record may take many lines. Collect them, up to the one with the end marker.
        # TODO: skip a record that does not parse, and add 1 to the counter xml,malformed.
        yield ET.fromstring(line)


def text_of(record, tag):
    """All the character data in the first such element, or "" if there is none."""
    # TODO: the element may lie at any depth, be missing, or have elements inside it.
    return record.find(tag).text
