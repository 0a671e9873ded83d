"""Every command that a page shows is run, and its output compared."""

import re

import pytest

from support import LABS, ROOT, mrlab
from transcripts import Command, Terminal, first_missing, follow, put_scripts

DOCS = ROOT / "docs"
OTHERS = ["start.md", "tour.md", "concepts/*.md"]
PAGES = [*sorted(LABS.glob("*/README.md")), *(p for o in OTHERS for p in sorted(DOCS.glob(o)))]


def with_text(text):
    found = [page for page in PAGES if text in page.read_text("utf-8")]
    return pytest.mark.parametrize("text", found, ids=lambda page: str(page.relative_to(ROOT)))


@pytest.fixture
def terminal(text, tmp_path, request):
    """In a lab's folder that holds the solution, or for other pages in an empty folder."""
    env, folder = {"MRLAB_CACHE": str(tmp_path / "cache")}, tmp_path / "work"
    if "$ mrlab data get" in text.read_text("utf-8"):
        env["MRLAB_MIRROR"] = str(request.getfixturevalue("mirror"))
    folder.mkdir()
    if text.is_relative_to(LABS):
        assert mrlab("init", folder).returncode == 0
        folder /= text.parent.name
        put_scripts(folder, "solution")
    return Terminal(folder, tmp_path / "state", "bash", env=env)


@with_text("\n$ ")
def test_commands(text, terminal, request):
    follow(text, terminal)
    for name in re.findall(r"\]\(figures/([^)]+)\)", text.read_text("utf-8")):
        drawn = terminal.folder / name
        assert drawn.is_file(), f"no command of the page draws {name}"
        if request.config.getoption("refresh"):
            (text.parent / "figures").mkdir(exist_ok=True)
            drawn.copy(text.parent / "figures" / name)


@pytest.mark.full
@pytest.mark.docker
@with_text("\n[cluster]$ ")
def test_commands_on_the_cluster(text, terminal):
    state = terminal.folder / ".cluster-state"
    shell = Terminal(terminal.folder, state, "mrlab", "cluster", "shell", env=terminal.env)
    try:
        follow(text, terminal, shell)
    except AssertionError:  # The page did not get as far as tidying up.
        shell.run(
            re.findall(r"(?m)^\[cluster\]\$ (hadoop fs -rm -r .*)", text.read_text("utf-8"))[-1]
        )
        raise


@pytest.mark.parametrize(
    ("shown", "missing"),
    [
        (["a\t1", "...", "took ... s"], None),
        (["b   2"], None),
        (["a 1"], "a 1"),
        (["a\t"], "a"),
        (["b 2", "a\t1"], "a\t1"),
        (["b 2", "b 2"], "b 2"),
    ],
)
def test_comparison(shown, missing):
    assert first_missing(shown, "a\t1\n b 2\ntook 0.3 s\n") == missing


@pytest.mark.parametrize("command", [Command("false", False), Command("echo a", False, ["b"])])
def test_a_page_that_is_wrong_fails(command, tmp_path):
    with pytest.raises(AssertionError):
        Terminal(tmp_path, tmp_path / "state", "bash", env={}).type(command)
