import pytest


@pytest.fixture
def folder(cluster):
    with cluster.store.scratch() as path:
        yield path
