"""One input for a step."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Case:
    # Each file's records, line ends included. The shrinker removes them one by one, so any
    # subset must be fair input too.
    files: Mapping[str, Sequence[str]]
    parameters: Mapping[str, int] = field(default_factory=dict)

    @property
    def texts(self) -> dict[str, str]:
        return {name: "".join(records) for name, records in self.files.items()}

    def rewritten(self, change: Callable[[str], str]) -> Case:
        files = {name: list(map(change, records)) for name, records in self.files.items()}
        return replace(self, files=files)


def as_records(rows: Iterable[Iterable[object]]) -> list[str]:
    """Rows as a step writes them, and as the next one reads them."""
    return ["\t".join(map(str, row)) + "\n" for row in rows]
