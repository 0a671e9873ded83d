"""The corpus: model-written submissions, right and wrong, with the verdict that each must get.

tests/corpus/LAB.toml has a table for each. It starts as the lab's solution, and then:

    files      replaces or adds whole files
    like       takes `files` from another table first
    edits      [file, old text, new text], each of which must match
    remove     file names
    saved_as   {file = encoding}, also with CRLF line ends
    diagnosis  that of the first failed check; "" for a wrong one that gets none; absent if right
    fails      the steps that must lose points, where that is worth stating
"""

import tomllib
from dataclasses import dataclass, field

from support import LABS, ROOT


@dataclass(frozen=True, kw_only=True)
class Entry:
    lab: str
    name: str
    files: dict = field(default_factory=dict)
    edits: tuple = ()
    remove: tuple = ()
    saved_as: dict = field(default_factory=dict)
    diagnosis: str | None = None
    fails: list | None = None

    def __str__(self):
        return f"{self.lab[:2]}-{self.name}"

    @property
    def right(self):
        return self.diagnosis is None

    def changed_steps(self, lab):
        """The steps whose files are not the solution's."""
        changed = {*self.files, *self.remove, *self.saved_as, *(edit[0] for edit in self.edits)}
        return steps_using(lab, changed)

    def write(self, folder):
        solution = (LABS / self.lab / "solution").glob("*.*")
        texts = {path.name: path.read_text("utf-8") for path in solution} | self.files
        for name, old, new in self.edits:
            assert old in texts[name], f"{self}: {name} does not hold {old!r}"
            texts[name] = texts[name].replace(old, new)
        folder.mkdir(parents=True, exist_ok=True)
        for name in texts.keys() - set(self.remove):
            encoding = self.saved_as.get(name)
            (folder / name).write_text(
                texts[name], encoding or "utf-8", newline=encoding and "\r\n"
            )
        return folder


def steps_using(lab, files):
    """All steps, if the files are helper modules alone."""
    used = [s.name for s in lab.steps if files & {*s.scripts, s.args_file}]
    return used or [step.name for step in lab.steps]


def _read(path):
    tables = tomllib.loads(path.read_text("utf-8"))
    for name, table in tables.items():
        files = tables.get(table.pop("like", None), {}).get("files", {}) | table.get("files", {})
        yield Entry(lab=path.stem, name=name, **table | {"files": files})


CORPUS = [entry for path in sorted(ROOT.glob("tests/corpus/*.toml")) for entry in _read(path)]


def entry(name):
    """Such as 01-last-word-lost."""
    return next(entry for entry in CORPUS if str(entry) == name)
