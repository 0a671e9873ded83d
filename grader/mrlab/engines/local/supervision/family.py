"""Finds a script's processes and what they use: through /proc on Linux, through `ps` on macOS."""

import os
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

HAS_PROC = Path("/proc/self/stat").exists()


class Process(NamedTuple):
    pid: int
    awake: bool  # computing, or waiting for a core or the disk
    cpu_seconds: float  # with the children that it has waited for
    memory: int


class Family:
    """A script and all that it started. With `user`, every process of that user belongs."""

    def __init__(self, leader: int, folder: Path, user: int | None) -> None:
        self.leader, self.folder, self.user = leader, folder, user
        self.members = {leader}
        self._strangers: set[int] = set()

    def census(self) -> list[Process]:
        found = self._from_proc() if HAS_PROC else self._from_ps()
        self.members = {self.leader, *(process.pid for process in found)}
        return found

    def signal(self, number: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.kill(self.leader, number)

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.leader, signal.SIGKILL)
        # Some may have left the group, and may fork while the others die.
        for _ in range(1000 if HAS_PROC else 0):
            if not (living := self.census()):
                return
            for process in living:
                for kill in (os.killpg, os.kill):
                    with suppress(ProcessLookupError, PermissionError):
                        kill(process.pid, signal.SIGKILL)

    def _from_proc(self) -> list[Process]:
        ticks, page = os.sysconf("SC_CLK_TCK"), os.sysconf("SC_PAGE_SIZE")
        found = []
        candidates = self._candidates()
        self._strangers.intersection_update(candidates)
        for pid in (pid for pid in candidates if pid not in self._strangers):
            with suppress(OSError, IndexError):  # it has just ended, or is another user's
                stat = _stat(f"/proc/{pid}")  # proc_pid_stat(5) numbers these fields from 3
                states = {stat[0]}
                if not self._belongs(pid, parent=int(stat[1]), session=int(stat[3])):
                    if self.user is None:
                        self._strangers.add(pid)
                    continue
                if int(stat[17]) > 1:
                    states |= {_stat(thread)[0] for thread in Path(f"/proc/{pid}/task").iterdir()}
                if states - {b"Z", b"X"}:
                    cpu = sum(map(int, stat[11:15])) / ticks
                    found.append(
                        Process(pid, bool(states & {b"R", b"D"}), cpu, int(stat[21]) * page)
                    )
        return found

    def _candidates(self) -> Sequence[int]:
        """Ids are handed out in order, so usually only a few can be younger than the script."""
        newest = int(Path("/proc/loadavg").read_bytes().split()[-1])
        if self.user is None and 0 <= newest - self.leader < 16:
            return range(self.leader, newest + 1)
        pids = sorted(int(name) for name in os.listdir("/proc") if name.isdigit())  # noqa: PTH208
        wrapped = newest < self.leader or self.user is not None
        return pids if wrapped else [pid for pid in pids if pid >= self.leader]

    def _belongs(self, pid: int, parent: int, session: int) -> bool:
        if session == self.leader or pid in self.members or parent in self.members:
            return True
        if self.user is not None:
            return b"\nUid:\t%d\t" % self.user in Path(f"/proc/{pid}/status").read_bytes()
        return Path(f"/proc/{pid}/cwd").readlink().is_relative_to(self.folder)

    def _from_ps(self) -> list[Process]:
        columns = ["-opid=", "-opgid=", "-ostate=", "-otime=", "-orss="]
        table = subprocess.run(["/bin/ps", "-A", *columns], capture_output=True, text=True).stdout
        return [
            Process(int(pid), state[0] in "RUD", _seconds(time), int(kilobytes) * 1024)
            for pid, group, state, time, kilobytes in map(str.split, table.splitlines())
            if int(group) == self.leader and state[0] != "Z"
        ]


def _stat(folder: str | Path) -> list[bytes]:
    return Path(folder, "stat").read_bytes().rpartition(b")")[2].split()


def _seconds(time: str) -> float:
    """Reads [[days-]hours:]minutes:seconds."""
    parts = reversed(time.replace("-", ":").split(":"))
    return sum(float(part) * unit for part, unit in zip(parts, (1, 60, 3600, 86400), strict=False))
