"""What a Job's options and properties mean for each stage."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from mrlab.streaming import classes
from mrlab.streaming.classes import InputFormat
from mrlab.streaming.errors import RejectedJobError, UnsupportedError
from mrlab.streaming.job import Job
from mrlab.streaming.keyfields import KeySpec, parse_specs
from mrlab.streaming.properties import Properties

MOST_TASKS = 100_000

COMPARATOR = "mapreduce.job.output.key.comparator.class"
COMPARATOR_OPTIONS = "mapreduce.partition.keycomparator.options"
PARTITIONER_OPTIONS = "mapreduce.partition.keypartitioner.options"
PARTITION_FIELDS = "num.key.fields.for.partition"
STREAMS = ("map.input", "map.output", "reduce.input", "reduce.output")

# These change a job's result on Hadoop, so to pass over them would be wrong.
NEED_HADOOP = (
    "mapred.combiner.class",
    "mapred.map.runner.class",
    "mapred.mapper.class",
    "mapred.output.committer.class",
    "mapred.reducer.class",
    "mapreduce.input.linerecordreader.line.maxlength",
    "mapreduce.input.pathFilter.class",
    "mapreduce.job.cache.archives",
    "mapreduce.job.cache.files",
    "mapreduce.job.combiner.group.comparator.class",
    "mapreduce.job.output.group.comparator.class",
    "mapreduce.map.failures.maxpercent",
    "mapreduce.map.skip.maxrecords",
    "mapreduce.reduce.failures.maxpercent",
    "mapreduce.reduce.skip.maxgroups",
    "stream.io.identifier.resolver.class",
    "stream.recordreader.class",
    "stream.stderr.reporter.prefix",
    "tmparchives",
    "tmpjars",
)


class Java(Enum):
    """A mapper, combiner or reducer that is no script."""

    IDENTITY = "identity"
    AGGREGATE = "aggregate"


type Program = str | Java


@dataclass(frozen=True)
class LineFormat:
    """How a key and a value make a line. Without a separator, the line is the key alone."""

    separator: bytes | None = b"\t"
    key_fields: int = 1


@dataclass(frozen=True)
class KeyFields:
    """The settings of a KeyFieldBased class."""

    specs: tuple[KeySpec, ...]
    separator: bytes


class Plan:
    """Raises RejectedJobError or UnsupportedError for a job that cannot run."""

    def __init__(self, job: Job) -> None:
        self.job = job
        streams = [(f"stream.{stream}", job.io) for stream in STREAMS] if job.io else []
        self.properties = properties = Properties.of([*job.properties, *streams])
        for name in NEED_HADOOP:
            if name in properties:
                raise UnsupportedError(f"The property {name}")

        self.reducers = self._count_reducers()
        self.mapper = _program("mapper", job.mapper, classes.IDENTITY_MAPPER)
        self.reducer: Program = Java.IDENTITY
        self.combiner: Program | None = None
        if self.reducers and (job.reducer or "").lower() == "aggregate":
            self.reducer = self.combiner = Java.AGGREGATE
        elif self.reducers:
            self.reducer = _program("reducer", job.reducer, classes.IDENTITY_REDUCER)
            if job.combiner is not None:
                self.combiner = _program("combiner", job.combiner, classes.IDENTITY_REDUCER)

        self.map_input, self.map_output, self.reduce_input, self.reduce_output = map(
            self._line_format, STREAMS
        )
        self.input_format = self._input_format()
        self.partitioner = self._partitioner()
        self.comparator = self._comparator()
        self.writes_parts = (
            _look_up("-outputformat", job.output_format, classes.OUTPUT_FORMATS, "text") == "text"
        )
        self.part_suffix = self._part_suffix()
        self.key_class = self._key_class()

    @property
    def input_key_class(self) -> str:
        return classes.LONG if self.input_format in ("text", "n-line") else classes.TEXT

    @property
    def hides_input_key(self) -> bool:
        return self.map_input.separator is not None and self.properties.flag(
            "stream.map.input.ignoreKey", self.input_format == "text"
        )

    @cached_property
    def part_format(self) -> LineFormat:
        last = self.reduce_output if isinstance(self.reducer, str) else self.map_output
        if last.separator is None:
            return last
        return LineFormat(self.properties.data("mapreduce.output.textoutputformat.separator", "\t"))

    def _count_reducers(self) -> int:
        count = 0 if self.job.reducer == "NONE" else self.job.reducers
        if count is None:
            count = self.properties.number("mapreduce.job.reduces", 1)
        if not 0 <= count <= MOST_TASKS:
            raise RejectedJobError(f"A job has 0 to {MOST_TASKS:,} reducers, not {count}.")
        return count

    def _line_format(self, stream: str) -> LineFormat:
        kind = self.properties.get(f"stream.{stream}", "text").lower()
        if kind in ("rawbytes", "typedbytes"):
            raise UnsupportedError(f"The binary format {kind}")
        if kind == "keyonlytext":
            return LineFormat(None)
        return LineFormat(
            self.properties.data(f"stream.{stream}.field.separator", "\t"),
            max(1, self.properties.number(f"stream.num.{stream}.key.fields", 1)),
        )

    def _input_format(self) -> InputFormat:
        job = self.job
        default: InputFormat = "text" if job.input_reader is None else "key-value"
        found = _look_up("-inputformat", job.input_format, classes.INPUT_FORMATS, default)
        if job.input_reader is None:
            return found
        reader, *settings = job.input_reader.split(",")
        _look_up("-inputreader", reader, classes.INPUT_READERS, "")
        for name, _, value in (setting.partition("=") for setting in settings):
            self.properties[f"stream.recordreader.{name}"] = value
        if found != "key-value":
            return found
        if self.properties.flag("stream.recordreader.slowmatch", False):
            raise UnsupportedError("slowmatch=true")
        return "xml"

    def _partitioner(self) -> KeyFields | None:
        name = self.job.partitioner or self.properties.get("mapred.partitioner.class")
        if _look_up("-partitioner", name, classes.PARTITIONERS, "hash") == "hash":
            return None
        if self.reducers < 2:
            return None  # Hadoop does not even read its options
        if PARTITION_FIELDS in self.properties:
            count = self.properties.number(PARTITION_FIELDS, 0)
            return self._key_fields(PARTITION_FIELDS, f"-k1,{count}" * (count > 0))
        return self._key_fields(PARTITIONER_OPTIONS, self.properties.get(PARTITIONER_OPTIONS, ""))

    def _comparator(self) -> KeyFields | None:
        name = self.properties.get(COMPARATOR, "").strip() if self.reducers else ""
        if _look_up(COMPARATOR, name or None, classes.COMPARATORS, "bytes") == "bytes":
            return None
        fields = self._key_fields(COMPARATOR_OPTIONS, self.properties.get(COMPARATOR_OPTIONS, ""))
        return fields if fields.specs else None

    def _key_fields(self, name: str, options: str) -> KeyFields:
        separator = self.properties.data("mapreduce.map.output.key.field.separator", "\t")
        try:
            return KeyFields(parse_specs(options), separator)
        except ValueError as error:
            raise RejectedJobError(f"{name}: {error}") from None

    def _part_suffix(self) -> str:
        name = "mapreduce.output.fileoutputformat.compress"
        if not self.properties.flag(name, False):
            return ""
        codec = self.properties.get(f"{name}.codec")
        return _look_up(f"{name}.codec", codec, classes.SUFFIXES_OF_CODECS, ".deflate")

    def _key_class(self) -> str:
        """The class that the shuffle expects of a key. A script's keys are always text."""
        if isinstance(self.mapper, str) or "stream.map.output" in self.properties:
            return classes.TEXT
        default = self.properties.get("mapreduce.job.output.key.class", classes.LONG)
        if isinstance(self.reducer, str) or "stream.reduce.output" in self.properties:
            default = classes.TEXT
        return self.properties.get("mapreduce.map.output.key.class", default)


def _program(role: str, value: str | None, identity: str) -> Program:
    if value in (None, identity):
        return Java.IDENTITY
    assert value is not None
    if value.startswith("org.apache.hadoop."):
        raise UnsupportedError(f"The Java {role} {value}")
    return value


def _look_up[T](option: str, name: str | None, known: Mapping[str, T], default: T) -> T:
    if name is None:
        return default
    if name in known:
        return known[name]
    short = name.rpartition(".")[2]
    meant = next((full for full in known if "." in full and f".{short}" in full), None)
    if not meant and name.startswith(("org.apache.hadoop.", "SequenceFile", "AutoInput")):
        raise UnsupportedError(f"The Java class {name}")
    cure = f"Write {meant}" if meant else "A class of your own needs --on cluster and -libjars."
    raise RejectedJobError(f"{option}: class not found: {name}. {cure}")
