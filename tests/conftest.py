"""Skips what this machine cannot run, with the reason. In CI nothing of that kind skips."""

import os
import shutil
import subprocess
from functools import cache

import pytest
from hypothesis import settings

from support import DATA

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@cache
def docker_answers():
    if not shutil.which("docker"):
        return False
    return subprocess.run(["docker", "info"], capture_output=True).returncode == 0


def find_chromium():
    return next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)


def pytest_runtest_setup(item):
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    if item.get_closest_marker("docker") and not docker_answers():
        give_up("no Docker engine answers")
    if item.get_closest_marker("browser") and not find_chromium():
        give_up("Chromium is not on PATH")


@pytest.fixture(scope="session")
def real_data():
    if not DATA.is_dir():
        pytest.skip("the real books are not in ../shared/data")
    return DATA


@pytest.fixture(scope="session")
def cluster():
    """The engine of the running cluster, which is started if need be, and left running."""
    from mrlab.engines.connect import connect

    return connect("cluster", time_limit=600)


@pytest.fixture(scope="session")
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        yield browser
        browser.close()


@pytest.fixture
def page(chromium):
    with chromium.new_context() as context:
        yield context.new_page()


def pytest_addoption(parser):
    parser.addoption("--refresh", action="store_true", help="Keep the figures that pages draw.")
