"""Pyodide, which is Python for a browser: fetched once with npm, checked, and cached."""

import base64
import hashlib
import shutil
import subprocess
import tarfile
from pathlib import Path

from mrlab.course.datasets import cache_folder
from mrlab.errors import MrlabError
from mrlab.files import draft_of

VERSION = "314.0.8"
# To move to another version: npm view pyodide version dist.integrity
INTEGRITY = (
    "sha512-"
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
NOTICE = f"""\
This is Pyodide {VERSION}, unchanged, under the Mozilla Public License 2.0.
Its source and licences are at https://github.com/pyodide/pyodide
"""
SECONDS_TO_FETCH = 300


def write_pyodide(folder: Path) -> None:
    archive = cache_folder().with_name("editor") / f"pyodide-{VERSION}.tgz"
    if not _is_intact(archive):
        _fetch(archive)
    with tarfile.open(archive) as tar:
        wanted = (member for member in tar if member.name.removeprefix("package/") in FILES)
        flat = (member.replace(name=Path(member.name).name) for member in wanted)
        tar.extractall(folder, flat, filter="data")
    (folder / "NOTICE.txt").write_text(NOTICE)


def _is_intact(archive: Path) -> bool:
    if not archive.is_file():
        return False
    digest = hashlib.sha512(archive.read_bytes()).digest()
    return f"sha512-{base64.b64encode(digest).decode()}" == INTEGRITY


def _fetch(archive: Path) -> None:
    command = ["npm", "pack", f"pyodide@{VERSION}"]
    need = f"The site's editor needs Pyodide {VERSION}"
    cure = f"Or run `{' '.join(command)}` on another machine, and save the file as {archive}"
    if not shutil.which("npm"):
        raise MrlabError(f"{need}, which npm fetches. Install Node.js. {cure}")
    with draft_of(archive) as draft:
        try:
            subprocess.run(
                [*command, "--loglevel=error"],
                cwd=draft.parent,
                capture_output=True,
                text=True,
                check=True,
                timeout=SECONDS_TO_FETCH,
            )
        except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
            reason = error.stderr if isinstance(error.stderr, str) else "It took too long."
            raise MrlabError(
                f"{need}, and npm could not fetch it:\n{reason.strip()}\nTry again. {cure}"
            ) from None
        if not _is_intact(draft):
            raise MrlabError(f"{need}, and what npm fetched has another checksum. {cure}")
