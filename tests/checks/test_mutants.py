"""Each mutant of a solution fails, or survivors.toml says why it is still right."""

import shutil
import tomllib
from functools import partial
from pathlib import Path

import pytest

from mrlab.checks.schedules import PUBLIC_SEED
from mutants import mutants
from proof import COURSE, on_all_cores, statuses
from submissions import steps_using

pytestmark = pytest.mark.full

EXPLAINED = tomllib.loads(Path(__file__).with_name("survivors.toml").read_text("utf-8"))


@pytest.mark.parametrize("lab", COURSE.labs, ids=lambda lab: lab.name)
def test_each_survivor_is_explained(lab, tmp_path):
    runs = {}
    for name, file, text in mutants(lab.solution):
        folder = shutil.copytree(lab.solution, tmp_path / str(len(runs)))
        (folder / file).write_text(text, "utf-8")
        runs[name] = (folder, steps_using(lab, {file}), PUBLIC_SEED)
    verdicts = on_all_cores(partial(statuses, lab.name), *zip(*runs.values(), strict=True))
    survivors = {
        name
        for name, verdict in zip(runs, verdicts, strict=True)
        if "failed" not in verdict.values()
    }
    print(
        f"{lab.name}: {len(runs)} mutants, {len(survivors)} survive", *sorted(survivors), sep="\n"
    )
    assert survivors == set(EXPLAINED.get(lab.name, {}))
