"""Made-up text for labs that cut their input into words.

Every text holds every hazard, and the seed changes only the words and their places. So a
mistake that shows under one seed shows under all.
"""

from itertools import batched, islice, product
from random import Random

from mrlab.checks.subject import ROUNDS

SYLLABLES = [first + last for first, last in product("bdfgklmnprstv", "aeiou")]
# Some begin with others, and a reducer may take one for its "no key yet".
COMMON = ("the", "then", "a", "an", "and", "cat", "cats", "none")
BEYOND_ASCII = ("café", "Café", "Straße", "мир", "Ωμέγα", "東京")
# Each pattern puts a mark, a digit or odd white space at or between two words.
PATTERNS = (
    "{0}'s {1}",
    "“{0}”—{1}",
    "{0}, ({1}).",
    "{0}-{1}!",
    "_{0}_ {1}",
    "{0}2{1} 1813",
    "{0}  {1}",
    "{0}\t{1}",
)


def made_up_words(random: Random, count: int) -> list[str]:
    """Distinct words of the letters a to z, in no order."""
    if count <= 1000:
        return list(map("".join, random.sample(list(product(SYLLABLES, repeat=2)), count)))
    syllables = random.sample(SYLLABLES, len(SYLLABLES))
    return list(map("".join, islice(product(syllables, repeat=4), count)))


def long_words(random: Random, count: int) -> list[str]:
    """Thousands of words so long that a script which keeps them all soon shows it."""
    return [word * 8 for word in made_up_words(random, count)]


def in_some_order(random: Random, round: int, records: list[str]) -> list[str]:
    """A step's rows may come in any order: falling in the first round, rising in the last."""
    if round in (0, ROUNDS - 1):
        return sorted(records, reverse=round == 0)
    return random.sample(records, len(records))


def prose(random: Random, words: int = 120) -> list[str]:
    """Lines with about this many plain words, few of them distinct, and the hazards between."""
    vocabulary = [*COMMON, *made_up_words(random, 6)]
    weights = [1 / rank for rank in range(1, len(vocabulary) + 1)]
    pieces = [*vocabulary, *["the"] * 10, *random.choices(vocabulary, weights, k=words)]
    pieces += ["The", random.choice(vocabulary).upper(), *BEYOND_ASCII]
    pieces += [pattern.format(*random.sample(vocabulary, 2)) for pattern in PATTERNS]
    random.shuffle(pieces)
    first, *middle, last = (" ".join(line) for line in batched(pieces, 8, strict=False))
    word = random.choice(vocabulary)
    middle += ["", "   ", "* * *", word, f"  {word} {word} ", middle[0]]
    random.shuffle(middle)
    return [f"{line}\n" for line in (first, *middle, last)]


def long_prose(random: Random, words: int) -> str:
    """Plain lines of 12 words, a tenth of them distinct, for trials at scale."""
    vocabulary = made_up_words(random, words // 10) + list(COMMON) * (words // 100)
    lines = batched(random.choices(vocabulary, k=words), 12, strict=False)
    return "".join(" ".join(line) + "\n" for line in lines)
