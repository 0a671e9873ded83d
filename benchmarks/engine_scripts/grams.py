#!/usr/bin/env python3
import sys

for line in sys.stdin:
    words = line.lower().split()
    for start in range(len(words) - 3):
        print(f"{' '.join(words[start : start + 4])}\t1")
