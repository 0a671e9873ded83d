"""`mrlab hadoop`, `hdfs`, `yarn` and `mapred`: the real commands, on the cluster."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from mrlab.cluster.compose import Cluster
from mrlab.cluster.terminal import command_line


def main(command: str, arguments: Sequence[str]) -> int:
    hand_over([command, *arguments])


def hand_over(argv: Sequence[str], also: Sequence[Path] = (), is_shell: bool = False) -> NoReturn:
    """Becomes the command, so that pipes, signals and the exit status are all its own."""
    cluster = Cluster()
    options = []
    # Docker reads stdin whether the command does or not, and that would stop a background job.
    if is_shell or "-" in argv or not sys.stdin.isatty():
        options.append("--interactive")
    if is_shell and sys.stdin.isatty() and sys.stdout.isatty():
        options.append("--tty")
    line = command_line(cluster, cluster.running_master(say), argv, Path.cwd(), *options, also=also)
    os.execvp(line[0], line)


def say(text: str) -> None:
    print(text, file=sys.stderr)
