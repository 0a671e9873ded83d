"""Reads `<page>` records. Writes `target<TAB>1`, once for each page that a page links to."""

import re

from xml_records import collapse, count, read_records, text_of

LINK = re.compile(r"\[\[([^\[\]|#]*)")  # what follows [[, up to a bracket, a | or a #


def target_of(link):
    name = collapse(link.replace("_", " "))
    return name[:1].upper() + name[1:]


for page in read_records("</page>"):
    if page.find("redirect") is not None:
        count("wiki", "redirects")
        continue
    # Only the mapper knows which links share a page, so it is here that repeats must go.
    targets = {target_of(link) for link in LINK.findall(text_of(page, "text"))}
    for target in targets:
        if target and ":" not in target:
            print(f"{target}\t1")
