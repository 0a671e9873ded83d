"""Reads `<page>` records. Writes `target<TAB>1`, once for each page that a page links to."""

import re

from xml_records import read_records, text_of

LINK = re.compile(r"\[\[([^\[\]|#]*)")  # what follows [[, up to a bracket, a | or a #

for page in read_records("</page>"):
    # TODO: skip a page with a <redirect> element, and add 1 to the counter wiki,redirects.
    for link in LINK.findall(text_of(page, "text")):
        # TODO: make a target of the link, drop those that do not count, and write each just once.
        print(f"{link}\t1")
