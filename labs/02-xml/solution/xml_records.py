"""Reads the records that StreamXmlRecordReader hands to a mapper. Both mappers import this."""

import sys
import xml.etree.ElementTree as ET


def count(group, name):
    """Adds 1 to one of the job's counters."""
    print(f"reporter:counter:{group},{name},1", file=sys.stderr)


def read_records(end_marker):
    """Yields each well-formed record on standard input, as an Element."""
    lines = []
    for line in sys.stdin:
        lines.append(line)
        # Hadoop ends the line after each record, so the next one never starts on this line.
        if end_marker in line:
            try:
                yield ET.fromstring("".join(lines))
            except ET.ParseError:
                count("xml", "malformed")
            lines = []


def text_of(record, tag):
    """All the character data in the first such element, or "" if there is none."""
    element = record.find(f".//{tag}")
    return "" if element is None else "".join(element.itertext())


def collapse(text):
    return " ".join(text.split())
