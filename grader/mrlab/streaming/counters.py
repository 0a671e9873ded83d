"""Hadoop's counters: numbers by group and name."""

type Counters = dict[str, dict[str, int]]

FRAMEWORK = "Map-Reduce Framework"
