"""Functions and options as one streaming Job."""

from collections.abc import Mapping, Sequence
from typing import get_args

from mrlab.errors import MrlabError
from mrlab.link._shipping import command
from mrlab.link.task.roles import Mapper, Reducer, Role
from mrlab.link.task.shuffle import JOINT, Direction, Shuffle
from mrlab.streaming import classes, globs
from mrlab.streaming.job import Job
from mrlab.streaming.plan import PARTITIONER_OPTIONS

# Hadoop sorts by the key's rank and the value's together, but picks the reducer by the first.
SECONDARY_SORT = {"mapreduce.map.output.key.field.separator": JOINT, PARTITIONER_OPTIONS: "-k1,1"}
BY_KEY_FIELDS = f"{classes.OLD}lib.KeyFieldBasedPartitioner"


def cast_roles(
    mapper: Mapper | None,
    combiner: Reducer | None,
    reducer: Reducer | None,
    reducers: int,
    shuffle: Shuffle,
) -> dict[str, Role]:
    functions = {"mapper": mapper, "combiner": combiner, "reducer": reducer}
    for name, function in functions.items():
        if function is not None and not callable(function):
            raise MrlabError(
                f"The {name} is {function!r:.80}. Pass a function, without calling it."
            )
    for direction in (shuffle.keys, shuffle.values or "ascending"):
        if direction not in get_args(Direction.__value__):
            raise MrlabError(f"An order is 'ascending' or 'descending', not {direction!r}.")
    if type(reducers) is not int or reducers < 0:
        raise MrlabError(f"reducers is a whole number from 0 up, not {reducers!r}.")
    if not reducers:
        if combiner or reducer or not shuffle.is_plain:
            raise MrlabError("With no reducers, a job only maps. Add reducers=1 to do the rest.")
        return {"mapper": Role(mapper, None)}
    if not combiner:
        del functions["combiner"]
    return {name: Role(function, shuffle) for name, function in functions.items()}


def streaming_job(
    inputs: Sequence[str],
    output: str,
    roles: Mapping[str, Role],
    reducers: int,
    files: tuple[str, ...],
    properties: Mapping[str, object],
) -> Job:
    shuffle = roles["mapper"].shuffle
    sorts_values = bool(shuffle and shuffle.values)
    settings = {**properties, **(SECONDARY_SORT if sorts_values else {})}
    return Job(
        inputs=tuple(map(globs.escape, inputs)),
        output=output,
        mapper=command("mapper"),
        combiner=command("combiner") if "combiner" in roles else None,
        reducer=command("reducer") if "reducer" in roles else None,
        reducers=reducers,
        files=files,
        properties=tuple((name, str(value)) for name, value in settings.items()),
        partitioner=BY_KEY_FIELDS if sorts_values else None,
    )
