"""A job's properties, read as Hadoop reads them."""

import re
from collections.abc import Iterable

from mrlab.streaming.errors import RejectedJobError

# Hadoop still takes its old names.
NEW_NAMES = {
    "dfs.block.size": "dfs.blocksize",
    "key.value.separator.in.input.line": (
        "mapreduce.input.keyvaluelinerecordreader.key.value.separator"
    ),
    "io.sort.mb": "mapreduce.task.io.sort.mb",
    "io.sort.spill.percent": "mapreduce.map.sort.spill.percent",
    "map.input.file": "mapreduce.map.input.file",
    "map.input.length": "mapreduce.map.input.length",
    "map.input.start": "mapreduce.map.input.start",
    "map.output.key.field.separator": "mapreduce.map.output.key.field.separator",
    "mapred.input.dir": "mapreduce.input.fileinputformat.inputdir",
    "mapred.input.dir.recursive": "mapreduce.input.fileinputformat.input.dir.recursive",
    "mapred.job.id": "mapreduce.job.id",
    "mapred.job.name": "mapreduce.job.name",
    "mapred.line.input.format.linespermap": "mapreduce.input.lineinputformat.linespermap",
    "mapred.map.max.attempts": "mapreduce.map.maxattempts",
    "mapred.map.tasks": "mapreduce.job.maps",
    "mapred.mapoutput.key.class": "mapreduce.map.output.key.class",
    "mapred.mapoutput.value.class": "mapreduce.map.output.value.class",
    "mapred.max.map.failures.percent": "mapreduce.map.failures.maxpercent",
    "mapred.max.reduce.failures.percent": "mapreduce.reduce.failures.maxpercent",
    "mapred.min.split.size": "mapreduce.input.fileinputformat.split.minsize",
    "mapred.linerecordreader.maxlength": "mapreduce.input.linerecordreader.line.maxlength",
    "mapred.output.compress": "mapreduce.output.fileoutputformat.compress",
    "mapred.output.compression.codec": "mapreduce.output.fileoutputformat.compress.codec",
    "mapred.output.dir": "mapreduce.output.fileoutputformat.outputdir",
    "mapred.output.key.class": "mapreduce.job.output.key.class",
    "mapred.output.key.comparator.class": "mapreduce.job.output.key.comparator.class",
    "mapred.output.value.class": "mapreduce.job.output.value.class",
    "mapred.output.value.groupfn.class": "mapreduce.job.output.group.comparator.class",
    "mapred.reduce.max.attempts": "mapreduce.reduce.maxattempts",
    "mapred.reduce.tasks": "mapreduce.job.reduces",
    "mapred.task.id": "mapreduce.task.attempt.id",
    "mapred.task.is.map": "mapreduce.task.ismap",
    "mapred.task.partition": "mapreduce.task.partition",
    "mapred.task.timeout": "mapreduce.task.timeout",
    "mapred.text.key.comparator.options": "mapreduce.partition.keycomparator.options",
    "mapred.text.key.partitioner.options": "mapreduce.partition.keypartitioner.options",
    "mapred.textoutputformat.separator": "mapreduce.output.textoutputformat.separator",
    "mapred.tip.id": "mapreduce.task.id",
}


def current_name(name: str) -> str:
    return NEW_NAMES.get(name.strip(), name.strip())


class Properties(dict[str, str]):
    """Values by their current name, with each `${other.name}` filled in."""

    @classmethod
    def of(cls, pairs: Iterable[tuple[str, str]]) -> Properties:
        """The last value of a name wins, but any under its new name beats all under its old."""
        old_first = sorted(pairs, key=lambda pair: pair[0].strip() not in NEW_NAMES)
        raw = {current_name(name): value for name, value in old_first}
        return cls({name: _expand(value, raw) for name, value in raw.items()})

    def expand(self, text: str) -> str:
        return _expand(text, self)

    def data(self, name: str, default: str) -> bytes:
        return (self.get(name) or default).encode(errors="surrogateescape")

    def flag(self, name: str, default: bool) -> bool:
        return {"true": True, "false": False}.get(self.get(name, "").strip().lower(), default)

    def number(self, name: str, default: int) -> int:
        text = self.get(name, str(default)).strip()
        if not re.fullmatch(r"[+-]?[0-9]{1,18}|-?0[xX][0-9a-fA-F]{1,15}", text):
            raise RejectedJobError(f"{name} takes a whole number, not {text!r}")
        return int(text, 16 if "x" in text.lower() else 10)


def _expand(value: str, raw: dict[str, str]) -> str:
    for _ in range(20):  # as deep as Hadoop goes
        found = re.search(r"\$\{([^}$ ]+)\}", value)
        if not found or (name := current_name(found[1])) not in raw:
            break
        value = value[: found.start()] + raw[name] + value[found.end() :]
    return value
