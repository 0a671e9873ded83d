#!/usr/bin/env python3
import re
import sys
from xml.etree import ElementTree

page = []
for line in sys.stdin:
    if "<page>" in line:
        page.clear()
    page.append(line)
    if "</page>" in line:
        text = ElementTree.fromstring("".join(page)).findtext(".//text") or ""
        for target in set(re.findall(r"\[\[([^\[\]|#]+)", text)):
            print(f"{'_'.join(target.split())}\t1")
