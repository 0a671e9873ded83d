"""What the class as a whole did, gathered one student at a time."""

import statistics
from collections import Counter
from dataclasses import dataclass, field

from mrlab.classroom.records import Record
from mrlab.classroom.similarity import Group
from mrlab.classroom.standings import Scheme, Standing
from mrlab.results import Result

BINS = 10


@dataclass
class Mistake:
    example: str
    students: int = 0


@dataclass(kw_only=True)
class Overview:
    scheme: Scheme
    standings: list[Standing] = field(default_factory=list)
    names: dict[str, str]  # for each student's files
    work: dict[str, str] = field(default_factory=dict)  # the folder of the files that were graded
    checked: int = 0
    checks: dict[tuple[str, str], Counter[str]] = field(default_factory=dict)  # by step and name
    mistakes: dict[str, Mistake] = field(default_factory=dict)  # by diagnosis
    similar: list[Group] = field(default_factory=list)
    strays: list[str] = field(default_factory=list)  # files of the download that are nobody's
    stale: int = 0  # results from before the lab, the seed or mrlab changed
    gradebook: str | None = None  # the title of the column that was filled
    filled: int = 0
    unmatched: list[Standing] = field(default_factory=list)
    has_answers: bool = False

    def add(self, record: Record, standing: Standing, setup: str) -> None:
        student = standing.student.id
        self.standings.append(standing)
        self.has_answers |= self.scheme.has_answers(record.work)
        if record.work.files:
            self.work[student] = f"work/{self.names[student]}/{record.work.digest[:8]}"
        if (result := self.scheme.result(record)) and not result.has_error:
            self.stale += record.graded_setup != setup
            self._count(result)

    def report(self, student: str) -> str:
        return f"reports/{self.names[student]}.html"

    def _count(self, result: Result) -> None:
        self.checked += 1
        for check in result.checks:
            self.checks.setdefault((check.step, check.name), Counter())[check.status] += 1
        found = {check.diagnosis: check.message for check in reversed(result.checks)}
        for diagnosis, message in found.items():
            if diagnosis:
                self.mistakes.setdefault(diagnosis, Mistake(message[:300])).students += 1

    @property
    def by_id(self) -> dict[str, Standing]:
        return {standing.student.id: standing for standing in self.standings}

    @property
    def scores(self) -> list[float]:
        return [s.score for s in self.standings if s.score is not None and s.status != "excused"]

    @property
    def median(self) -> float | None:
        return statistics.median(self.scores) if self.scores else None

    @property
    def mean(self) -> float | None:
        return statistics.fmean(self.scores) if self.scores else None

    @property
    def distribution(self) -> list[int]:
        """How many scores lie in each tenth of the maximum, then how many are at it."""
        maximum = self.scheme.maximum or 1
        tenths = Counter(min(BINS, int(score / maximum * BINS + 1e-6)) for score in self.scores)
        return [tenths[index] for index in range(BINS + 1)]

    @property
    def statuses(self) -> list[tuple[str, int]]:
        return Counter[str](standing.status for standing in self.standings).most_common()

    @property
    def commonest_mistakes(self) -> list[tuple[str, Mistake]]:
        return sorted(self.mistakes.items(), key=lambda pair: (-pair[1].students, pair[0]))

    @property
    def need_a_look(self) -> list[Standing]:
        return [s for s in self.standings if s.doubts or s.status in ("error", "pending")]

    @property
    def other_versions(self) -> list[Standing]:
        same = (None, self.scheme.course_version)
        return [standing for standing in self.standings if standing.packed_against not in same]
