"""Makes a failing trial as small and plain as it can, in a fixed number of runs."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from mrlab.checks.bench import Bench
from mrlab.checks.subject import Subject
from mrlab.checks.trial import PLAIN, Trial, Verdict

RUNS_FOR_RECORDS = 24
RUNS_WITHIN_RECORDS = 10

type Entry = tuple[str, str]  # a file's name and one of its records


@dataclass
class Shrinker:
    bench: Bench
    subject: Subject
    best: Verdict  # the smallest failure so far

    def simplify_schedule(self) -> Verdict:
        """Drops each hazard that the failure does not need. Those that stay are its causes."""
        hazards = self.best.trial.hazards
        if len(hazards) < 2 or not self._still_fails(replace(self.best.trial, **PLAIN)):
            for name in hazards:
                self._still_fails(replace(self.best.trial, **{name: PLAIN[name]}))
        return self.best

    def shrink_input(self) -> Verdict:
        if simpler := self.subject.lab.hook("simplify_case"):
            cases = simpler(self.subject.steps[0].name, self.best.trial.case)
            any(self._still_fails(replace(self.best.trial, case=case)) for case in cases)
        minimise(self._entries(), self._fails_on, RUNS_FOR_RECORDS)
        if self.subject.reads_words:
            self._drop_words()
        elif simplify := self.subject.lab.hook("simplify"):
            self._simplify_records(lambda record: simplify(self.subject.steps[0].name, record))
        return self.best

    def _drop_words(self) -> None:
        entries = self._entries()
        words = [
            (number, word)
            for number, (_, record) in enumerate(entries)
            for word in record.removesuffix("\n").split(" ")
        ]

        def fails_with(kept: list[tuple[int, str]]) -> bool:
            lines: dict[int, list[str]] = {}
            for number, word in kept:
                lines.setdefault(number, []).append(word)
            return self._fails_on(
                [
                    (entries[number][0], " ".join(line) + "\n" if entries[number][1] else "")
                    for number, line in lines.items()
                ]
            )

        minimise(words, fails_with, RUNS_WITHIN_RECORDS)

    def _simplify_records(self, simpler: Callable[[str], Iterator[str]]) -> None:
        tried = set()
        for _ in range(RUNS_WITHIN_RECORDS):
            entries = self._entries()
            changes = (
                (number, name, candidate)
                for number, (name, record) in enumerate(entries)
                for candidate in simpler(record)
                if (number, candidate) not in tried
            )
            if not (change := next(changes, None)):
                return
            number, name, candidate = change
            tried.add((number, candidate))
            self._fails_on([*entries[:number], (name, candidate), *entries[number + 1 :]])

    def _entries(self) -> list[Entry]:
        files = self.best.trial.case.files
        return [(name, record) for name, records in files.items() for record in records or [""]]

    def _fails_on(self, entries: list[Entry]) -> bool:
        files: dict[str, list[str]] = {}
        for name, record in entries:
            files.setdefault(name, []).append(record)
        trial = self.best.trial
        return self._still_fails(replace(trial, case=replace(trial.case, files=files)))

    def _still_fails(self, trial: Trial) -> bool:
        verdict = self.bench.run(self.subject, trial)
        if verdict.fault == self.best.fault:
            self.best = verdict
        return self.best is verdict


def minimise[T](items: list[T], fails: Callable[[list[T]], bool], runs: int) -> list[T]:
    """Removes halves, then quarters and so on, as long as what is left still fails."""
    size = len(items)
    while size > 1:
        size = (min(size, len(items)) + 1) // 2
        start = 0
        while start < len(items) and size < len(items):
            if not runs:
                return items
            runs -= 1
            rest = items[:start] + items[start + size :]
            if fails(rest):
                items = rest
            else:
                start += size
    return items
