"""The choices that Hadoop leaves open, fixed so that a run can be repeated."""

from dataclasses import dataclass
from typing import Literal

type ValueOrder = Literal["any", "arrival", "reversed", "shuffled", "sorted"]


@dataclass(frozen=True, kw_only=True)
class Schedule:
    # Fixes PYTHONHASHSEED, the job's id, and every random choice below.
    seed: int = 0
    # Bytes per split; None cuts the input as Hadoop does for this job.
    split_size: int | None = None
    # The order of values under one key; "any" is whichever is fastest.
    value_order: ValueOrder = "any"
    # 0 skips the combiner. Above 1, it runs on partial spills, then again on their merged output.
    combiner_passes: int = 1
    # The first attempt of one map task and one reduce task is lost, and they run again.
    retry: bool = False
