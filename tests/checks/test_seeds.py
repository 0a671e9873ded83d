"""A student who passes at home passes in class, and loses the same points if not."""

from functools import partial

import pytest

from mrlab.checks.schedules import PUBLIC_SEED
from proof import COURSE, on_all_cores, statuses
from submissions import CORPUS

pytestmark = pytest.mark.full

SEEDS = [PUBLIC_SEED, *range(1, 20)]


@pytest.mark.parametrize("lab", COURSE.labs, ids=lambda lab: lab.name)
def test_each_check_has_one_verdict_under_20_seeds(lab, tmp_path):
    entries = [entry for entry in CORPUS if entry.lab == lab.name]
    folders = [entry.write(tmp_path / entry.name) for entry in entries]
    steps = [entry.changed_steps(lab) for entry in entries]
    solution = (lab.solution, [])
    runs = [(*run, seed) for run in (solution, *zip(folders, steps, strict=True)) for seed in SEEDS]
    verdicts = on_all_cores(partial(statuses, lab.name), *zip(*runs, strict=True))

    public, moved = {}, []
    for (folder, _, seed), verdict in zip(runs, verdicts, strict=True):
        differences = verdict.items() - public.setdefault(folder, verdict).items()
        moved += [f"{folder.name}, seed {seed}: {difference}" for difference in differences]
    assert not moved, "\n".join(moved)
