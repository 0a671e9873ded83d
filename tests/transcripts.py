"""Follows a page as its reader would: saves its files, types its commands, compares the output."""

import os
import re
import shlex
import subprocess
import sys
import textwrap
from dataclasses import dataclass, field
from pathlib import Path

from support import LABS

BLOCK = re.compile(
    r"^(?:<!-- (?P<mark>starters|solved: \S+) -->\n+)?"
    r'(?P<indent> *)```(?P<language>\w*)(?: title="(?P<file>[^"]+)")?\n'
    r"(?P<body>.*?)^(?P=indent)```$",
    re.MULTILINE | re.DOTALL,
)
PROMPT = re.compile(r"(\[cluster\])?\$ (.*)")


@dataclass
class Command:
    text: str
    on_cluster: bool
    shown: list[str] = field(default_factory=list)


def commands_in(body):
    commands = []
    for line in textwrap.dedent(body).splitlines():
        if commands and commands[-1].text.endswith("\\"):
            commands[-1].text += "\n" + line
        elif prompt := PROMPT.fullmatch(line):
            commands.append(Command(prompt[2], on_cluster=bool(prompt[1])))
        else:
            commands[-1].shown.append(line)
    return commands


def first_missing(shown, output):
    """The first shown line that the output lacks, in that order. Spaces may differ, tabs not."""

    def tidy(line):
        return re.sub(" +", " ", line.strip())

    lines = map(tidy, output.splitlines())
    for line in filter(lambda line: line not in ("", "..."), map(tidy, shown)):
        pattern = re.compile(".*".join(map(re.escape, line.split("..."))))
        if not any(map(pattern.fullmatch, lines)):
            return line
    return None


class Terminal:
    """Each command gets a new shell, which takes over the last one's folder and variables."""

    def __init__(self, folder, state, *launcher, env):
        self.folder, self.state, self.launcher = folder, state, launcher
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        self.env = os.environ | {"PATH": path, "COLUMNS": "100"} | env
        state.write_text("")

    def run(self, text):
        state = shlex.quote(str(self.state))
        keep = f"{{ export -p; printf 'cd %q\\n' \"$PWD\"; }} > {state}"
        script = f"source {state}\nset -a\ntrap {shlex.quote(keep)} EXIT\n{text}"
        return subprocess.run(
            [*self.launcher, "-c", script],
            cwd=self.folder,
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            timeout=600,
        )

    def here(self):
        return Path(self.run("pwd").stdout.strip())

    def type(self, command):
        done = self.run(command.text)
        told = f"$ {command.text}\n{done.stdout}"
        missing = first_missing(command.shown, done.stdout)
        assert missing is None, f"The page shows {missing!r}, but:\n{told}"
        # A page that shows a failure shows its message too.
        if all(line.strip() in ("", "...") for line in command.shown):
            assert done.returncode == 0, f"Exit status {done.returncode}:\n{told}"


def put_scripts(folder, source, pattern="*"):
    for path in (LABS / folder.name / source).glob(pattern):
        if path.is_file():
            path.copy_into(folder)


def follow(page, terminal, cluster_shell=None):
    """Without `cluster_shell`, it passes over the commands that need the cluster."""
    for block in BLOCK.finditer(page.read_text("utf-8")):
        if block["file"]:
            (terminal.here() / block["file"]).write_text(textwrap.dedent(block["body"]), "utf-8")
        if block["language"] != "console":
            continue
        mark, _, file = (block["mark"] or "").partition(": ")
        if mark:
            put_scripts(terminal.here(), "solution" if file else "starter", file or "*")
        for command in commands_in(block["body"]):
            if command.on_cluster and cluster_shell:
                cluster_shell.type(command)
            elif not command.on_cluster and (cluster_shell or not needs_cluster(command.text)):
                terminal.type(command)
        if mark == "starters":
            put_scripts(terminal.here(), "solution")


def needs_cluster(text):
    return bool(re.search(r"\[cluster\]\$|--on cluster|mrlab (cluster|hadoop|mapred|doctor)", text))
