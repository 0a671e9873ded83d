import pytest

from classes import WORDCOUNT
from mrlab.course.lab import load_lab


@pytest.fixture(scope="session")
def lab():
    return load_lab(WORDCOUNT)
