"""The input that the checks run on. Take all chance from `random`, so a seed gives one score."""

from random import Random

from mrlab.checks import Case


def generate(step: str, random: Random, round: int) -> Case:
    """A small input, with a case of each mistake that the lab should catch."""
    stations = [f"station{number}" for number in random.sample(range(1000), 8)]
    readings = [(name, random.randint(-30, 40)) for name in stations for _ in range(4)]
    readings += [("polar", random.randint(-60, -1)) for _ in range(3)]  # none reaches 0
    readings += [("valley", 9), ("valley", random.randint(10, 40))]  # as text, 9 is the highest
    lines = [f"{name} {value}\n" for name, value in readings] + ["\n", "valley offline\n"]
    random.shuffle(lines)
    return Case({"readings.txt": lines})
