"""The messages that the page quotes are the ones that a student meets."""

import ast
import re

import pytest

from support import ROOT, mrlab

PAGE = (ROOT / "docs" / "troubleshooting.md").read_text("utf-8")

JOB = "mapred streaming -D mapreduce.map.maxattempts=2 -D mapreduce.job.maps=1"
FAILING = f"{JOB} -files crlf.py -output $here/out-$RANDOM"
PROVOKED_BY = {
    "subprocess failed with code 1": None,  # the tour shows it
    "Output directory … already exists": None,  # and this
    "subprocess failed with code 2": f"{FAILING} -input $here/small -mapper 'python3 missing.py'",
    "subprocess failed with code 127": f"{FAILING} -input $here/small -mapper crlf.py",
    "Cannot run program": f"{FAILING} -input $here/small -mapper missing.py",
    "Broken pipe": f"{FAILING} -input $here/big -mapper 'head -1'",
    "Input path does not exist": f"{JOB} -input $here/none -output $here/out",
    "Unrecognized option: -D": f"{JOB} -input $here/big -output $here/out -D a=b",
    "No such file or directory": "hadoop fs -cat $here/none",
    "File exists": "hadoop fs -put big $here",
}


def messages(section):
    text = PAGE.partition(f"\n## {section}\n")[2].partition("\n## ")[0]
    found = re.findall(r"(?m)^### `(.*)`$", text)
    assert found
    return found


def pattern(message):
    return ".*".join(map(re.escape, message.split("…")))


@pytest.fixture(scope="module")
def strings():
    """Every string in mrlab's source, one to a line."""
    trees = (ast.parse(path.read_bytes()) for path in (ROOT / "grader").rglob("*.py"))
    nodes = (node for tree in trees for node in ast.walk(tree))
    return "\n".join(
        ast.unparse(node) if isinstance(node, ast.JoinedStr) else node.value
        for node in nodes
        if isinstance(node, ast.JoinedStr)
        or (isinstance(node, ast.Constant) and isinstance(node.value, str))
    )


def test_mrlab_still_says_each(strings):
    assert [m for m in messages("From mrlab") if not re.search(pattern(m), strings)] == []


def test_each_of_hadoops_is_provoked():
    assert set(messages("From Hadoop")) == set(PROVOKED_BY)


@pytest.mark.full
@pytest.mark.docker
def test_hadoop_still_says_each(tmp_path):
    (tmp_path / "small").write_text("a\n")
    (tmp_path / "big").write_text("a line\n" * 100_000)
    (tmp_path / "crlf.py").write_bytes(b"#!/usr/bin/env python3\r\nprint(1)\r\n")

    def shell(command):
        script = f"here=messages-{tmp_path.parent.name}; {command} 2>&1"
        return mrlab("cluster", "shell", "-c", script, cwd=tmp_path, timeout=900).stdout

    shell("hadoop fs -mkdir -p $here && hadoop fs -put small big $here")
    try:
        said = {message: shell(command) for message, command in PROVOKED_BY.items() if command}
    finally:
        shell("hadoop fs -rm -r $here")
    assert {m: text for m, text in said.items() if not re.search(pattern(m), text)} == {}
