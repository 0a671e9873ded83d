"""The pytest plugin's entry. It stays small, since every pytest run beside mrlab loads it."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

import pytest

from mrlab.checks.marks import check_of
lazy from mrlab.checks.standalone import Standalone

# The name under which `check_lab` registers its own grading.
EMBEDDED = "mrlab-grading"
PROBE = pytest.StashKey[Callable[[], object]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("mrlab", "grading a lab")
    group.addoption("--submission", type=Path, metavar="DIR", help="the student's scripts")
    group.addoption("--solution", action="store_true", help="grade the lab's own solution")
    group.addoption("--on", choices=["local", "cluster", "hadoop"], default="local")
    group.addoption("--report-json", type=Path, metavar="FILE", help="write the result as JSON")
    group.addoption("--report-html", type=Path, metavar="FILE", help="write the result as a page")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    """Keeps the student's conftest.py and pytest.ini from having any effect."""
    options = early_config.known_args_namespace
    if not options.submission:
        return
    options.noconftest = True
    # pytest looks for its settings before it knows that DIR is not a path to test.
    found = early_config.inipath
    if found and not options.inifilename and found.parent.samefile(options.submission):
        arguments = early_config.invocation_params.args
        os.execv(sys.executable, [sys.executable, "-Pm", "pytest", "-c", os.devnull, *arguments])


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    if not config.pluginmanager.has_plugin(EMBEDDED) and any(map(check_of, items)):
        config.pluginmanager.register(Standalone(config, items))


@pytest.fixture
def step(request: pytest.FixtureRequest) -> object:
    """The step that this check is marked with, as a `mrlab.checks.probe.Probe`."""
    return request.node.stash[PROBE]()
