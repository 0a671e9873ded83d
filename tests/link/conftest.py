import pytest

from mrlab import link


@pytest.fixture(scope="session")
def local():
    with link.connect("local", progress=False) as connection:
        yield connection


@pytest.fixture
def hadoop(local, tmp_path, monkeypatch):
    """The local engine, in an empty working folder."""
    monkeypatch.chdir(tmp_path)
    return local


@pytest.fixture(
    params=["local", pytest.param("cluster", marks=[pytest.mark.docker, pytest.mark.full])]
)
def anywhere(request):
    """Each engine in turn."""
    with link.connect(request.param, progress=False) as connection:
        yield connection
