"""Decides, tick by tick, whether a script has passed a limit. A busy machine changes nothing."""

import signal

from mrlab.engines.base import Cause
from mrlab.engines.local.runner import Limits
from mrlab.engines.local.supervision.family import HAS_PROC, Family

TICK = 0.05 if HAS_PROC else 0.25  # seconds
LEFTOVER_SECONDS = 1  # for a script's children to finish after it
LAST_WORDS_SECONDS = 0.3  # for a script to say which line it is on
FULL_PIPE = 8192  # a script that moved this many bytes in a tick may have been waiting for us


class Referee:
    def __init__(self, family: Family, limits: Limits) -> None:
        self.family, self.limits = family, limits
        self.cause: Cause | None = None
        self.cpu_seconds = 0.0
        self.asleep_seconds = 0.0
        self.silent_seconds = 0.0
        self.was_asleep = False
        self.has_ended = False
        self.deadline: float | None = None

    def stop(self, cause: Cause) -> None:
        """Asks the script for its traceback, and gives it a moment to answer."""
        if self.cause is None:
            self.cause = "leftover" if self.has_ended else cause
            self.family.signal(signal.SIGXCPU)
            self.allow(LAST_WORDS_SECONDS)

    def allow(self, seconds: float) -> None:
        self.deadline = self.cpu_seconds + self.asleep_seconds + seconds

    def tick(self, moved: int) -> bool:
        """Takes the bytes that passed the script's pipes since the last tick. False ends it."""
        limits = self.limits
        living = self.family.census()
        computed = sum(process.cpu_seconds for process in living)
        self.cpu_seconds = max(self.cpu_seconds, computed)
        if self.was_asleep and moved < FULL_PIPE:
            self.asleep_seconds += TICK
        self.was_asleep = not any(process.awake for process in living)
        self.silent_seconds = 0 if moved else self.silent_seconds + TICK

        if passes(len(living), limits.processes):
            self.cause = self.cause or "processes"
            return False
        # Forked processes share pages, so what each one starts with is not counted again.
        memory = sum(max(0, process.memory - (16 << 20)) for process in living)
        if passes(memory, limits.memory_bytes):
            self.stop("memory")
        elif passes(self.cpu_seconds, limits.cpu_seconds):
            self.stop("cpu")
        elif passes(self.asleep_seconds, limits.stall_seconds) or passes(
            self.silent_seconds, limits.silent_seconds
        ):
            self.stop("stalled")
        if passes(self.cpu_seconds + self.asleep_seconds, self.deadline):
            self.cause = self.cause or "leftover"
            return False
        return True

    def script_ended(self) -> None:
        """From here on, only what its children use counts."""
        self.cpu_seconds, self.has_ended = 0, True
        self.allow(0 if self.cause else LEFTOVER_SECONDS)


def passes(value: float, limit: float | None) -> bool:
    return limit is not None and value > limit
