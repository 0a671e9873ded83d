import pytest

from mrlab.course.course import built_in_course
from mrlab.course.workspace import init_workspace


@pytest.fixture
def workspace(tmp_path):
    init_workspace(built_in_course(), tmp_path / "my labs")
    return tmp_path / "my labs"
