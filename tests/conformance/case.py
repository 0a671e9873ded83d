"""One job of the suite, and what is compared of its result."""

import bz2
import gzip
import hashlib
import json
import re
import shlex
import zlib
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from mrlab.streaming.counters import FRAMEWORK, parse_counters

HERE = Path(__file__).parent
RECORDED = HERE / "recorded.json"
SCRIPTS = {path.name: path.read_bytes() for path in sorted((HERE / "scripts").glob("*.py"))}
UNPACK = {".gz": gzip.decompress, ".bz2": bz2.decompress, ".deflate": zlib.decompress}
# A failure need not be repeated, and Hadoop's small tasks need little memory.
EVERY_JOB = "-D mapreduce.map.maxattempts=1 -D mapreduce.reduce.maxattempts=1"
COMPARED = re.compile(r"(Map|Combine|Reduce) (input|output) (records|groups|bytes)")
LONGEST_KEPT = 3000  # bytes; of a longer part, only a digest is kept


@dataclass(frozen=True)
class Case:
    """In `command`, @ is the job's folder in the file store, and a script's name ships it."""

    name: str
    command: str
    data: bytes | dict = b""  # the file @/in, or files by their path under @; None is a folder
    local: dict = field(default_factory=dict)  # files where the command is typed
    key_fields: int = 0  # output lines that agree in so many fields may come in any order

    @property
    def stored(self):
        return self.data if isinstance(self.data, dict) else {"in": self.data}

    @property
    def scripts(self):
        return {name: text for name, text in SCRIPTS.items() if name in self.command}

    def arguments(self, folder):
        command = self.command
        if self.scripts:
            command = f"-files {','.join(self.scripts)} {command}"
        if "-input " not in command and "-output " not in command:
            command += " -input @/in"
        if "-output " not in command:
            command += " -output @/out"
        return [word.replace("@", folder) for word in shlex.split(f"{EVERY_JOB} {command}")]

    def fingerprint(self):
        facts = (self.arguments("@"), self.stored, self.local, self.scripts, self.key_fields)
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]

    def write_local_files(self, folder):
        write_files(folder, self.scripts | self.local)

    def result(self, status, log, output):
        """`output` holds the output folder's files by name, or is None if there is no folder."""
        result = {"status": status, "output": None, "counters": {}}
        if output is not None:
            result["output"] = {name: self._part(name, output[name]) for name in sorted(output)}
        for group, values in parse_counters(log).items() if status == 0 else ():
            if group == FRAMEWORK:
                values = {name: n for name, n in values.items() if COMPARED.fullmatch(name)}
            elif group.endswith(" Counters") or group == "Shuffle Errors":
                continue  # times, and bytes on disk and on the wire
            result["counters"][group] = [f"{name}={n}" for name, n in values.items()]
        return result

    def _part(self, name, content):
        content = UNPACK.get(Path(name).suffix, bytes)(content)
        lines = content.splitlines(keepends=True)
        if self.key_fields:
            groups = groupby(lines, lambda line: line.split(b"\t")[: self.key_fields])
            lines = [line for _, group in groups for line in sorted(group)]
        if len(content) > LONGEST_KEPT:
            return f"{len(lines)} lines, sha256 {hashlib.sha256(b''.join(lines)).hexdigest()}"
        return b"".join(lines).decode("latin-1")


def write_files(folder, files):
    for name, content in files.items():
        path = folder / name
        (path if content is None else path.parent).mkdir(parents=True, exist_ok=True)
        if content is not None:
            path.write_bytes(content)


def recorded():
    return json.loads(RECORDED.read_text()) if RECORDED.exists() else {}
