"""The variables from which a script learns of its job and its task."""

import re

from mrlab.engines.local.split import Split
from mrlab.engines.local.store import local_path
from mrlab.streaming.plan import Plan
from mrlab.streaming.properties import NEW_NAMES, Properties

# The ones that scripts read, among the many hundreds that Hadoop sets.
DEFAULTS = {"mapreduce.job.name": "streamjob.jar", "mapreduce.task.timeout": "600000"}


def environment(
    plan: Plan, seed: int, maps: int, task: str, attempt: int, split: Split | None
) -> dict[str, str]:
    job, number = f"{seed % 10**13:013}_0001", int(task[2:])
    output = local_path(plan.job.output).absolute()
    settled = {
        "mapreduce.job.maps": str(maps),
        "mapreduce.job.reduces": str(plan.reducers),
        "mapreduce.output.fileoutputformat.outputdir": f"file:{output}",
    }
    facts: dict[str, object] = {
        "mapreduce.job.id": f"job_{job}",
        "mapreduce.task.id": f"task_{job}_{task}",
        "mapreduce.task.attempt.id": f"attempt_{job}_{task}_{attempt}",
        "mapreduce.task.ismap": "true" if split else "false",
        "mapreduce.task.partition": number,
    }
    if split:
        facts["mapreduce.map.input.file"] = f"file:{split.path}"
        facts["mapreduce.map.input.start"] = split.start
        facts["mapreduce.map.input.length"] = split.length
    given = DEFAULTS | plan.properties | settled | {name: str(fact) for name, fact in facts.items()}
    properties = Properties.of(given.items())
    # Only what a task sets for itself goes by its old name too.
    properties |= {old: properties[new] for old, new in NEW_NAMES.items() if new in facts}

    # On Hadoop no two scripts hash a string alike. Two seeds expose a job that counts on it.
    variables = {"PYTHONHASHSEED": str((2 * seed + number % 2) % 2**32)}
    variables |= {re.sub(r"[^A-Za-z0-9]", "_", name): text for name, text in properties.items()}
    # Hadoop joins all -cmdenv settings with spaces, and later cuts them at every space.
    settings = [properties.get("stream.addenvironment", ""), *map("=".join, plan.job.env)]
    for setting in properties.expand(" ".join(settings)).split(" "):
        name, equals, value = setting.partition("=")
        if equals:
            variables[name] = value
    variables.pop("", None)
    return variables
