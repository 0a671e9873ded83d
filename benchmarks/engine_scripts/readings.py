#!/usr/bin/env python3
import sys

for line in sys.stdin:
    station, day, degrees = line.rstrip("\n").split(",")
    print(f"{station}\t{degrees}\t{day}")
