"""Hadoop's counters: numbers by group and name."""

import re

type Counters = dict[str, dict[str, int]]

FRAMEWORK = "Map-Reduce Framework"


def add(total: Counters, more: Counters) -> None:
    for group, values in more.items():
        for name, value in values.items():
            so_far = total.setdefault(group, {})
            so_far[name] = so_far.get(name, 0) + value


def format_counters(counters: Counters) -> str:
    """The block that Hadoop's client prints when a job ends."""
    lines = [f"Counters: {sum(map(len, counters.values()))}"]
    for group, values in counters.items():
        lines.append(f"\t{group}")
        lines += [f"\t\t{name}={value}" for name, value in values.items()]
    return "\n".join(lines) + "\n"


def parse_counters(log: str) -> Counters:
    """The last block of counters in a client's output; empty if it has none."""
    counters: Counters = {}
    blocks = re.findall(r"Counters: \d+\n((?:\t.*\n)*)", log.replace("\r\n", "\n") + "\n")
    group = ""
    for line in blocks[-1].split("\n") if blocks else ():
        if counter := re.fullmatch(r"\t\t(.*)=(-?\d+)", line):
            # Hadoop ends the names of two of its own groups with a space.
            counters.setdefault(group.rstrip(" "), {})[counter[1]] = int(counter[2])
        else:
            group = line[1:]
    return counters
