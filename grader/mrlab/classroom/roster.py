"""Finds a student by any of the ways in which people write who they are."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable


def squeeze(name: str) -> str:
    """The same for `Bé, Stüdent`, `be_student` and `bestudent`."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(filter(str.isalnum, letters))


def spellings(name: str) -> set[str]:
    """A name with its words turned round in each way, as first and last names are."""
    words = re.split(r"[\s,._-]+", name)[:12]
    return {squeeze("".join(words[i:] + words[:i])) for i in range(len(words))} - {""}


class Roster[T: Hashable]:
    """An exact id counts before any other id, and that before a name."""

    def __init__(self) -> None:
        self._levels: list[defaultdict[str, set[T]]] = [defaultdict(set) for _ in range(3)]

    def add(self, entry: T, own_id: str, ids: Iterable[str], names: Iterable[str]) -> None:
        exact, loose, named = self._levels
        exact[own_id].add(entry)
        for key in (own_id, *ids):
            loose[_loose(key)].add(entry)
            named[squeeze(key.partition("@")[0])].add(entry)
        for name in names:
            for spelling in spellings(name):
                named[spelling].add(entry)

    def find(self, *keys: str, by_name: bool = True) -> set[T]:
        """Everyone whom the surest of the keys could mean."""
        forms: list[Callable[[str], str]] = [str, _loose, squeeze] if by_name else [str, _loose]
        for level, form in zip(self._levels, forms, strict=False):
            for key in filter(None, map(form, keys)):
                if found := level.get(key):
                    return found
        return set()


def _loose(key: str) -> str:
    # A spreadsheet drops an id's leading zeros.
    return unicodedata.normalize("NFC", key).casefold().lstrip("0")
