#!/usr/bin/env python3
import sys

current, rank = None, 0
for line in sys.stdin:
    station, degrees, _ = line.split("\t")
    rank = rank + 1 if station == current else 1
    current = station
    if rank <= 3:
        print(f"{station}\t{rank}\t{degrees}")
