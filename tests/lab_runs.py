"""Runs a lab's solution as a user would, and reads what it wrote."""

import shutil
import uuid

import pytest

from mrlab.checks.comparison import Layout, as_rows
from mrlab.checks.subject import feed
from support import mrlab

ON_CLUSTER = [pytest.mark.docker, pytest.mark.full]
ENGINES = ["local", pytest.param("cluster", marks=ON_CLUSTER)]
BOOKS = {
    "11-0.txt": "utf-8-sig",
    "1342-0.txt": "utf-8-sig",
    "1342.txt": "ascii",
    "4300-0.txt": "utf-8-sig",
    "5000-8.txt": "cp1252",
}


def run_solution(lab, folder, inputs, *options):
    """The output goes to `folder`/out."""
    arguments = ["--solution", "--input", *inputs, "--output", "out", *options]
    return mrlab("run", lab.name, *arguments, cwd=folder, timeout=1800)


def written(folder, step):
    return b"".join(part.read_bytes() for part in sorted((folder / step).glob("part-*")))


def assert_as_the_reference(lab, output, texts, parameters):
    """Every step's rows in `output` are what the references make of `texts`, step after step."""
    inputs = {"input": texts}
    for step in lab.steps:
        given, layout = inputs[step.source], Layout(step.columns, step.numbers, step.ordered)
        inputs[step.name] = feed(lab, [step], given, parameters)
        [text] = inputs[step.name].values()
        expected = as_rows(line.split("\t") for line in text.splitlines())
        actual = layout.rows(written(output, step.name))
        assert expected
        if difference := layout.compare(expected, actual):
            accepts = lab.hook("accepts")
            assert accepts and accepts(step.name, given, parameters, actual, True), difference


def paste_commands(lab, folder, inputs, *options):
    """Pastes what `run --commands` prints into the cluster's shell, and fetches the result."""
    shutil.copytree(lab.solution, folder, dirs_exist_ok=True)
    home = f"pasted-{uuid.uuid4().hex[:8]}"
    arguments = [".", "--input", *inputs, "--output", home, "--commands", *options]
    done = mrlab("run", lab.name, *arguments, cwd=folder)
    assert done.returncode == 0, done.stderr
    commands = done.stdout.partition("paste:\n")[2]
    script = f"trap 'hadoop fs -rm -r {home}' EXIT; set -e\n{commands}hadoop fs -get {home} pasted"
    done = mrlab("cluster", "shell", "-c", script, cwd=folder, timeout=1800)
    assert done.returncode == 0, done.stdout + done.stderr
    return folder / home, folder / "pasted"
