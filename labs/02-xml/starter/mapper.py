"""Reads `<xml>` records. Writes `title<TAB>summary` for each."""

from xml_records import read_records, text_of

for record in read_records("</xml>"):
    title = text_of(record, "title")
    text = text_of(record, "text")
    # TODO: collapse the white space in both, call an empty title Unknown, and shorten a long text.
    print(f"{title}\t{text}")
