"""Reads `<xml>` records. Writes `title<TAB>summary` for each."""

from xml_records import collapse, read_records, text_of

for record in read_records("</xml>"):
    title = collapse(text_of(record, "title")) or "Unknown"
    text = collapse(text_of(record, "text"))
    summary = text if len(text) <= 23 else f"{text[:10]}...{text[-10:]}"
    print(f"{title}\t{summary}")
