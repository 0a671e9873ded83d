import os

import pytest

from mrlab import link

LIVE = [pytest.mark.docker, pytest.mark.full]


@pytest.fixture(scope="session")
def local():
    with link.connect("local", progress=False) as connection:
        yield connection


@pytest.fixture
def hadoop(local, tmp_path, monkeypatch):
    """The local engine, in an empty working folder."""
    monkeypatch.chdir(tmp_path)
    return local


def pytest_generate_tests(metafunc):
    """A test that takes `engine` runs on each. test_on_hadoop.py sees to `hadoop`."""
    if "engine" in metafunc.fixturenames:
        chosen = os.environ.get("MRLAB_TEST_ENGINE")
        engines = [chosen] if chosen else ["local", pytest.param("cluster", marks=LIVE)]
        metafunc.parametrize("engine", engines)


@pytest.fixture
def anywhere(engine):
    with link.connect(engine, progress=False) as connection:
        yield connection
