"""Hadoop's own arguments to a Job, and back."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from urllib.parse import quote, unquote

from mrlab.streaming.errors import HelpRequestedError, RejectedJobError, UnsupportedError
from mrlab.streaming.job import Job, split_alias
from mrlab.streaming.options import GENERIC, STREAMING, Option

type Note = Callable[[str], object]
type Values = dict[str, list[str]]

# Job's fields that hold one option's value as it is.
PLAIN = {
    "output": "output",
    "mapper": "mapper",
    "combiner": "combiner",
    "reducer": "reducer",
    "partitioner": "partitioner",
    "input_format": "inputformat",
    "input_reader": "inputreader",
    "output_format": "outputformat",
    "io": "io",
}
# The property behind -files. It takes encoded URIs, so it can name any path; -files cannot.
SHIPPED_FILES = "tmpfiles"
NOT_IN_URI = r'[\s"<>\\^`{|}\[\]]|%(?![0-9A-Fa-f]{2})'


def parse(args: Sequence[str], note: Note = lambda _: None) -> Job:
    """Reads the arguments as `mapred streaming` does. `note` hears of each trap in them."""
    words = list(args)
    generic = _take_generic(words, note)
    own = _take_own(words, note)
    if "help" in own or "info" in own:
        raise HelpRequestedError("-help prints the options, and runs no job")
    for name in (*generic, *own):
        if not (GENERIC | STREAMING)[name].meaning:
            raise UnsupportedError(f"The option -{name}")
    for name in ("input", "output"):
        if name not in own:
            raise RejectedJobError(f"Required argument: -{name}. See: mrlab streaming -help")

    properties = [pair for path in generic.get("conf", ()) for pair in _read_conf(path)]
    properties += _pairs("D", generic, note)
    if any("=" not in setting for setting in own.get("jobconf", ())):
        raise RejectedJobError("-jobconf takes NAME=VALUE")
    properties += _pairs("jobconf", own, note)

    listed = generic.get("files") or [v for name, v in properties if name == SHIPPED_FILES][-1:]
    files = listed[0].rstrip(",").split(",") if listed else []
    for entry in (*files, *own.get("file", ())):
        if not entry or re.search(NOT_IN_URI, entry):
            raise RejectedJobError(
                f"Hadoop cannot ship {entry!r}: the name must be a valid URI, "
                "so it is not empty and has no space. Rename the file."
            )

    plain = {field: own[name][0] for field, name in PLAIN.items() if name in own}
    for role in {"mapper", "combiner", "reducer"} & plain.keys():
        plain[role] = _unqualify(plain[role], own.get("file", ()))
    return Job(
        inputs=tuple(own["input"]),
        reducers=_count(own["numReduceTasks"][0]) if "numReduceTasks" in own else None,
        files=(*map(_path_of_uri, files), *own.get("file", ())),
        env=tuple(_pairs("cmdenv", own, note)),
        properties=tuple(pair for pair in properties if pair[0] != SHIPPED_FILES),
        lazy_output="lazyOutput" in own,
        **plain,
    )


def to_args(job: Job) -> list[str]:
    """The arguments that make `mapred streaming` run this job."""
    args = []
    for name, value in job.properties:
        args += ["-D", f"{name}={value}"]
    if not all(re.fullmatch(r"[\w./+=@~-]+(#[\w.+=@~-]+)?", file) for file in job.files):
        args += ["-D", f"{SHIPPED_FILES}={','.join(map(_uri_of_path, job.files))}"]
    elif job.files:
        args += ["-files", ",".join(job.files)]
    for pattern in job.inputs:
        args += ["-input", _as_value(pattern)]
    for field, name in PLAIN.items():
        if (text := getattr(job, field)) is not None:
            args += [f"-{name}", _as_value(text)]
    if job.reducers is not None:
        args += ["-numReduceTasks", str(job.reducers)]
    for name, value in job.env:
        args += ["-cmdenv", f"{name}={value}"]
    return args + ["-lazyOutput"] * job.lazy_output


def _option_name(word: str, options: Mapping[str, Option]) -> str | None:
    name = word.removeprefix("-").removeprefix("-")
    return name if word.startswith("-") and name in options else None


def _take_option(words: list[str], options: Mapping[str, Option], into: Values, note: Note) -> None:
    """Moves the first word, an option, and its values from `words` to `into`."""
    name = words.pop(0).lstrip("-")
    option = options[name]
    if name in into and option.value and option.repeat == "first":
        cure = " Put all the files in one, with commas between." if name == "files" else ""
        note(f"Hadoop takes only the first -{name}, and drops the others.{cure}")
    values = into.setdefault(name, [])
    if not option.value:
        return
    if not words or _option_name(words[0], options):
        raise RejectedJobError(f"Missing argument for option: -{name} {option.value}")
    values.append(_unquoted(words.pop(0)))
    while option.repeat == "many" and words and not _option_name(words[0], options):
        if _generic_words(words[0]):
            note(f"{words[0]} must come first. After -{name}, Hadoop takes it for a path.")
        values.append(_unquoted(words.pop(0)))


def _generic_words(word: str) -> list[str]:
    """A generic option, parted from a value that is joined to it; empty for any other word."""
    if _option_name(word, GENERIC):
        return [word]
    name, equals, value = word.partition("=")
    if equals and _option_name(name, GENERIC):
        return [name, value]
    return ["-D", word[2:]] if word.startswith("-D") else []


def _take_generic(words: list[str], note: Note) -> Values:
    values: Values = {}
    while words and (parted := _generic_words(words[0])):
        words[:1] = parted
        _take_option(words, GENERIC, values, note)
    return values


def _take_own(words: list[str], note: Note) -> Values:
    values: Values = {}
    while words:
        word = words[0]
        if _option_name(word, STREAMING):
            _take_option(words, STREAMING, values, note)
        elif parted := _generic_words(word):
            raise RejectedJobError(
                f"Unrecognized option: {parted[0]}. It is a generic option, "
                "and those must come first: move it in front of -input, -mapper and the rest."
            )
        elif word.startswith("-"):
            raise RejectedJobError(f"Unrecognized option: {word}. See: mrlab streaming -help")
        else:
            raise RejectedJobError(
                f"Found an unexpected argument: {word!r}. "
                'Quote a command that has several words: -mapper "python3 mapper.py"'
            )
    return values


def _unquoted(value: str) -> str:
    return value[1:-1] if re.fullmatch(r'"[^"]*"', value) else value


def _as_value(value: str) -> str:
    return f'"{value}"' if _option_name(value, STREAMING) else value


def _pairs(name: str, values: Values, note: Note) -> list[tuple[str, str]]:
    pairs = []
    for setting in values.get(name, ()):
        key, equals, value = setting.partition("=")
        if equals:
            pairs.append((key, value))
        else:
            note(f"Hadoop ignores -{name} {setting}, which has no '='.")
    return pairs


def _count(text: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", text):
        raise RejectedJobError(f"-numReduceTasks takes a whole number, not {text!r}")
    return int(text)


def _read_conf(path: str) -> list[tuple[str, str]]:
    from xml.etree import ElementTree  # slow to import, and seldom needed

    try:
        settings = ElementTree.parse(path).iter("property")
    except (OSError, ElementTree.ParseError) as error:
        raise RejectedJobError(f"Cannot read -conf {path}: {error}") from None
    pairs = [(setting.findtext("name"), setting.findtext("value")) for setting in settings]
    return [(name.strip(), value) for name, value in pairs if name and value]


def _unqualify(command: str, shipped: Sequence[str]) -> str:
    """With `-file src/m.py -mapper src/m.py`, the task runs its own m.py."""
    program, space, rest = command.partition(" ")
    if program and Path(program).resolve() in {Path(file).resolve() for file in shipped}:
        return Path(program).name + space + rest
    return command


def _path_of_uri(entry: str) -> str:
    return unquote(re.sub(r"^file:(//(?=/))?", "", entry), errors="surrogateescape")


def _uri_of_path(file: str) -> str:
    path, alias = split_alias(file)
    uri = path if re.match(r"\w+://", path) else Path(path).absolute().as_uri()
    return f"{uri}#{quote(alias)}" if alias else uri
