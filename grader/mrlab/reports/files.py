"""Writes a Result as JSON or HTML, over an earlier report but over nothing else."""

import json as json_format
from dataclasses import asdict
from pathlib import Path

from mrlab.errors import MrlabError
from mrlab.files import draft_of
from mrlab.results import Result
lazy from mrlab.reports.html import render

# How each kind of report begins.
OURS = (b'{\n "format": ', b"<!DOCTYPE html>\n<!-- mrlab -->")


def refuse_foreign(*paths: Path | None) -> None:
    for path in paths:
        if path and path.is_dir():
            raise MrlabError(f"{path} is a folder. Name a file for the report.")
        if path and path.is_file():
            with path.open("rb") as file:
                if (start := file.read(100)) and not start.startswith(OURS):
                    raise MrlabError(f"{path} exists, and is not a report. Choose another name.")


def as_json(result: Result) -> str:
    fields = asdict(result)
    for check in fields["checks"]:
        del check["trace"]
    return json_format.dumps(fields, indent=1) + "\n"


def write_reports(result: Result, *, json: Path | None, html: Path | None) -> None:
    refuse_foreign(json, html)
    if json:
        _write(json, as_json(result))
    if html:
        _write(html, render(result))


def _write(path: Path, text: str) -> None:
    if path.is_symlink() or (path.exists() and not path.is_file()):  # such as /dev/stdout
        path.write_text(text, "utf-8", "replace")
        return
    with draft_of(path) as draft:
        draft.write_text(text, "utf-8", "replace")
