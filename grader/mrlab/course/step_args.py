"""`STEP.args`: the Hadoop options that a student may set for a step."""

import re
import shlex
from dataclasses import dataclass, replace
from difflib import get_close_matches

from mrlab.streaming.job import Job, Pairs
from mrlab.streaming.properties import current_name

MAX_CHARACTERS = 20_000

KEY_FIELD_PARTITIONER = "org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner"
PARTITIONERS = (KEY_FIELD_PARTITIONER, "org.apache.hadoop.mapred.lib.HashPartitioner")

MAP_KEY_FIELDS = "stream.num.map.output.key.fields"
REDUCE_KEY_FIELDS = "stream.num.reduce.output.key.fields"
PARTITIONER_OPTIONS = "mapreduce.partition.keypartitioner.options"
COMPARATOR = "mapreduce.job.output.key.comparator.class"
COMPARATOR_OPTIONS = "mapreduce.partition.keycomparator.options"
PROPERTIES = (
    MAP_KEY_FIELDS,
    REDUCE_KEY_FIELDS,
    "stream.map.output.field.separator",
    "stream.reduce.input.field.separator",
    "stream.reduce.output.field.separator",
    "mapreduce.map.output.key.field.separator",
    PARTITIONER_OPTIONS,
    "num.key.fields.for.partition",
    COMPARATOR,
    COMPARATOR_OPTIONS,
)

# Quoted and escaped text is matched first, so a `#` in it starts no comment.
TOKEN = re.compile(
    r"""(?P<joint>\\\n)|\\.|'[^']*'|"(?:\\.|[^"\\])*"|(?P<comment>(?<!\S)\#[^\n]*)""", re.DOTALL
)


class ArgsError(ValueError):
    """A mistake in an .args file."""


@dataclass(frozen=True)
class StepArgs:
    properties: Pairs = ()
    partitioner: str | None = None
    combiner: str | None = None  # a script's name

    def get(self, name: str) -> str | None:
        return dict(self.properties).get(name)

    def applied_to(self, job: Job) -> Job:
        """Where both set something, the job wins."""
        return replace(
            job,
            combiner=job.combiner or (self.combiner and f"python3 {self.combiner}"),
            properties=self.properties + job.properties,
            partitioner=job.partitioner or self.partitioner,
        )


def parse_args(text: str) -> StepArgs:
    words = iter(split_words(text))
    properties: dict[str, str] = {}
    single: dict[str, str] = {}
    for word in words:
        joined = word.startswith("-D") and word != "-D"
        option, value = ("-D", word[2:]) if joined else (word, next(words, None))
        if option not in ("-D", "-jobconf", "-partitioner", "-combiner"):
            raise ArgsError(_refusal(option))
        if value is None:
            raise ArgsError(f"{option} needs a value after it")
        if option in ("-D", "-jobconf"):
            properties.update([_property(value)])
        else:
            single.setdefault(option, value)  # as on Hadoop, the first wins

    partitioner = single.get("-partitioner")
    if partitioner not in (None, *PARTITIONERS):
        raise ArgsError(f"-partitioner {partitioner} is refused. Use {KEY_FIELD_PARTITIONER}")
    combiner = single.get("-combiner")
    script = re.fullmatch(r" *python3? +(?:\./)?([^\W\d]\w*\.py) *", combiner or "")
    if combiner is not None and not script:
        raise ArgsError(f'-combiner {combiner!r} is refused. Write -combiner "python3 NAME.py"')
    return StepArgs(tuple(properties.items()), partitioner, script[1] if script else None)


def split_words(text: str) -> list[str]:
    """Cuts as a shell does. `shlex` alone would also take the # of `separator=#` for a comment."""
    if len(text) > MAX_CHARACTERS:
        raise ArgsError(f"it is longer than {MAX_CHARACTERS:,} characters")
    lines = re.sub(r"\r\n?", "\n", text) + "\n"
    try:
        return shlex.split(TOKEN.sub(lambda match: "" if match.lastgroup else match[0], lines))
    except ValueError:
        raise ArgsError("a quote is never closed") from None


def _property(setting: str) -> tuple[str, str]:
    name, equals, value = setting.partition("=")
    if not equals:
        raise ArgsError(f"-D {setting} has no value. Write NAME=VALUE, with no space around the =")
    if current_name(name) not in PROPERTIES:
        for meant in get_close_matches(name, PROPERTIES, n=1, cutoff=0.85):
            raise ArgsError(f"-D {name} is refused. Did you mean {meant}?")
        raise ArgsError(f"-D {name} is refused. A step may set: {', '.join(PROPERTIES)}")
    if "${" in value:
        raise ArgsError(f"-D {name} may not refer to another property")
    return current_name(name), value


def _refusal(word: str) -> str:
    if re.match(r"-(k\d|n?r?$)", word) and word != "-":
        return f'{word} stands alone. Quote a value that has a space: -D NAME="-k1,1 -k2,2"'
    if word.startswith("-"):
        return f"{word} is refused. The lab sets all but -D, -partitioner and -combiner"
    return f"{word!r} is not an option. Quote a value that has a space, and start a comment with #"
