"""The commands that repeat a lab's run by hand, in the cluster's shell."""

import os
import re
import shlex
from dataclasses import replace
from pathlib import Path

from mrlab.course.running import LabRun, is_remote
from mrlab.course.step import INPUT
from mrlab.streaming.arguments import to_args


def commands_for(run: LabRun, scripts: Path) -> list[str]:
    """`run` must have kept its input. The results go to a folder in the user's HDFS home."""
    home = re.sub(r"[^\w-]", "_", run.output.rstrip("/").rpartition("/")[2])
    commands = [f"hadoop fs -mkdir -p {home}"]
    inputs = [place for place in run.inputs if is_remote(place)]
    if len(inputs) < len(run.inputs):
        kept = os.path.relpath(Path(run.output, INPUT))
        commands.append(shlex.join(["hadoop", "fs", "-put", kept, f"{home}/{INPUT}"]))
        inputs.append(f"{home}/{INPUT}")
    for step in run.steps:
        job = run.job(step, inputs, home)
        files = tuple(os.path.relpath(scripts / Path(file).name) for file in job.files)
        commands.append(_wrapped(["mapred", "streaming", *to_args(replace(job, files=files))]))
    return [*commands, f"hadoop fs -cat '{home}/{run.steps[-1].name}/part-*' | head"]


def _wrapped(words: list[str]) -> str:
    """One option to a line."""
    lines: list[list[str]] = [[]]
    for word in words:
        lines += [[]] * word.startswith("-")
        lines[-1] = [*lines[-1], word]
    return " \\\n  ".join(map(shlex.join, lines))
