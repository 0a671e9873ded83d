from itertools import count
from pathlib import Path
from textwrap import dedent

import pytest

from mrlab.engines.local.engine import LocalEngine
from mrlab.engines.local.runner import Limits
from mrlab.engines.local.subprocess_runner import SubprocessRunner
from mrlab.streaming.job import Job


@pytest.fixture(scope="session")
def runner():
    runner = SubprocessRunner()
    yield runner
    runner.close()


@pytest.fixture
def run(runner, tmp_path):
    """Runs a job on `data`. A mapper, combiner or reducer of several lines is Python source."""
    numbers = count()

    def run(data, schedule=None, observer=None, limits=None, workers=None, **fields):
        folder = tmp_path / str(next(numbers))
        folder.mkdir()
        (folder / "in").write_bytes(data)
        for role in ("mapper", "combiner", "reducer"):
            if "\n" in fields.get(role, ""):
                (folder / f"{role}.py").write_text(dedent(fields[role]).lstrip())
                fields[role] = f"python3 {role}.py"
        files = tuple(map(str, folder.glob("*.py")))
        job = Job(inputs=(f"{folder}/in",), output=f"{folder}/out", files=files, **fields)
        result = LocalEngine(runner, limits or Limits(), workers).run(job, schedule, observer)
        return result, b"".join(Path(part).read_bytes() for part in result.parts)

    return run
