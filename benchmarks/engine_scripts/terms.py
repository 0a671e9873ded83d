#!/usr/bin/env python3
import sys

for line in sys.stdin:
    document, _, text = line.partition("\t")
    for word in text.lower().split():
        print(f"{word} {document}\t1")
