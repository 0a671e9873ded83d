"""Adds up the tasks' progress and counters."""

import threading

from mrlab.engines.base import Observer, TaskFailure
from mrlab.engines.local.split import Split
from mrlab.streaming.counters import FRAMEWORK, Counters, add
from mrlab.streaming.plan import Plan

MAP_COUNTERS = ("Map input records", "Map output records")
SHUFFLE_COUNTERS = (
    "Map output bytes",
    "Combine input records",
    "Combine output records",
    "Reduce input groups",
    "Reduce input records",
    "Reduce output records",
)
MOST_COUNTERS = 115
MOST_GROUPS = 44
LONGEST_NAME = 64
LONGEST_GROUP = 128


class Totals:
    def __init__(self, plan: Plan, splits: list[Split], observer: Observer) -> None:
        self._plan, self._observer, self._maps = plan, observer, len(splits)
        size = sum(split.length + 1 for split in splits)
        self._weights = [(split.length + 1) / size for split in splits]
        self._shares: dict[str, float] = {}
        self._done = {"m": 0.0, "r": 0.0}
        self._finished: dict[str, Counters] = {}
        self._lock = threading.Lock()

    def advance(self, task: str, share: float) -> None:
        weight = self._weights[int(task[2:])] if task[0] == "m" else 1 / self._plan.reducers
        with self._lock:
            before = self._shares.get(task, 0)
            self._shares[task] = now = max(before, min(share, 1))
            self._done[task[0]] += (now - before) * weight
            self._observer.progress(min(self._done["m"], 1), min(self._done["r"], 1))

    def finish(self, task: str, counters: Counters) -> None:
        self._finished[task] = counters
        self.advance(task, 1)

    def counters(self, before: str = "z") -> Counters:
        """Of the tasks up to a failed one; which later ones have ended is chance."""
        tasks = {"Launched map tasks": self._maps, "Launched reduce tasks": self._plan.reducers}
        names = MAP_COUNTERS + SHUFFLE_COUNTERS * bool(self._plan.reducers)
        if not self._maps:  # A counter exists only once a task has touched it.
            names = tuple(name for name in names if not name.startswith("Map "))
        return {
            "Job Counters": {name: count for name, count in tasks.items() if count},
            FRAMEWORK: dict.fromkeys(names, 0) | (added := self._added(before)).pop(FRAMEWORK, {}),
        } | {group: dict(sorted(added[group].items())) for group in sorted(added)}

    def too_many_counters(self) -> TaskFailure | None:
        groups = [values for group, values in self._added("z").items() if group != FRAMEWORK]
        if len(groups) <= MOST_GROUPS and sum(map(len, groups)) <= MOST_COUNTERS:
            return None
        reason = (
            f"Too many counters: {sum(map(len, groups))} in {len(groups)} groups. Hadoop has room "
            f"for {MOST_COUNTERS} in {MOST_GROUPS} groups. Write such figures as records."
        )
        task = max(
            task for task, counters in self._finished.items() if counters.keys() - {FRAMEWORK}
        )
        return TaskFailure(
            task=task,
            role="mapper" if task[0] == "m" else "reducer",
            command="",
            cause="framework",
            status=None,
            stderr=reason,
        )

    def _added(self, before: str) -> Counters:
        total: Counters = {}
        for counters in (self._finished[task] for task in self._finished if task < before):
            for group, values in counters.items():
                for name, amount in values.items():
                    add(total, {_cut(group, LONGEST_GROUP): {_cut(name, LONGEST_NAME): amount}})
        return total


def _cut(name: str, longest: int) -> str:
    return name if len(name) <= longest else name[: longest - 1]
