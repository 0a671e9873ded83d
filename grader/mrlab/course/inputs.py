"""A user's own files, made into input that Hadoop reads whole and rightly: plain UTF-8."""

import bz2
import glob
import gzip
import io
import lzma
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import IO, Any

from mrlab.course.lab import Lab
from mrlab.course.text import encoding_of
from mrlab.errors import MrlabError

CHUNK = 1 << 20
MAX_FILES = 10_000

HADOOP_CODECS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open}
CODECS: dict[str, Callable[..., Any]] = HADOOP_CODECS | {".xz": lzma.open}
# Hadoop skips a name that starts with _ or a dot, rejects a colon, and takes the last few for
# codecs. A tab or a line end would break the rows that hold the name.
UNUSABLE_NAME = re.compile(r"^[_.]|[:\t\r\n\ud800-\udfff]|\.(deflate|snappy|lz4|zst)$", re.I)


def find_files(places: Sequence[str]) -> list[Path]:
    """The files that these paths, folders and wildcards stand for, each once."""
    files: dict[Path, Path] = {}
    for place in places:
        paths = [place] if Path(place).exists() else sorted(glob.glob(place))  # noqa: PTH207
        if not paths:
            raise MrlabError(f"There is no input {place}")
        for file in (file for path in paths for file in _below(Path(path))):
            files.setdefault(file.resolve(), file)
            if len(files) > MAX_FILES:
                raise MrlabError(f"The input has more than {MAX_FILES:,} files. Join small ones.")
    if not files:
        raise MrlabError(f"There is no file in {', '.join(places)}")
    return list(files.values())


def stage(lab: Lab, files: Sequence[Path], folder: Path) -> list[Path]:
    """Writes each file into `folder`, as the lab's first step reads it."""
    folder.mkdir()
    staged = [folder / name for name in _names(lab, files)]
    for file, target in zip(files, staged, strict=True):
        # A name that is kept may tell Hadoop that the file is compressed.
        with open_as_hadoop(target, "wt", encoding="utf-8") as output:
            # Some programs save é as e and an accent, which would cut the word in two.
            output.writelines(map(partial(unicodedata.normalize, "NFC"), text_of(file, lab)))
    return staged


def text_of(file: Path, lab: Lab | None = None) -> Iterator[str]:
    """The file's text, piece by piece, however it was saved."""
    try:
        yield from _text(lab, file)
    except UnicodeError as error:
        raise MrlabError(f"{file} mixes encodings ({error}). Save it as UTF-8.") from None
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        raise MrlabError(f"Cannot read {file}: {error}") from None


def open_as_hadoop(path: Path, mode: str, **options: Any) -> IO[Any]:
    file: IO[Any] = HADOOP_CODECS.get(path.suffix.lower(), open)(path, mode, **options)
    return file


def _below(path: Path) -> Iterator[Path]:
    """Hidden files, such as .DS_Store and all in .git, count only when named."""
    if not path.is_dir():
        if not path.is_file():
            raise MrlabError(f"{path} is not a plain file. Save the input to one first.")
        yield path
        return
    for folder, subfolders, names in path.walk(follow_symlinks=True):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        yield from (folder / name for name in sorted(names) if not name.startswith("."))


def _names(lab: Lab, files: Sequence[Path]) -> list[str]:
    if not lab.named_inputs:
        return [f"input-{number:05}" for number in range(len(files))]
    owners: dict[str, Path] = {}
    for file in files:
        if UNUSABLE_NAME.search(file.name):
            raise MrlabError(
                f"Rename {str(file)!r}. In this lab a file's name must reach the scripts, and "
                "Hadoop skips or misreads a name with a leading _ or dot, a colon, a tab, or the "
                "suffix of one of its codecs."
            )
        if (other := owners.setdefault(file.name, file)) != file:
            raise MrlabError(f"{other} and {file} have one name, so they would merge. Rename one.")
    return list(owners)


def _text(lab: Lab | None, path: Path) -> Iterator[str]:
    with CODECS.get(path.suffix.lower(), open)(path, "rb") as file:
        head = sample = file.read(CHUNK)
        declared = lab.hook("declared_encoding") if lab else None
        # Plain ASCII says nothing about the encoding of what follows it.
        while sample.isascii() and (chunk := file.read(CHUNK)):
            sample = sample if chunk.isascii() else chunk + file.readline(CHUNK)
        encoding = (declared and declared(head)) or encoding_of(sample, str(path))
        file.seek(0)
        try:
            text = io.TextIOWrapper(file, encoding)
        except LookupError:
            raise MrlabError(f"{path} declares the unknown encoding {encoding!r}") from None
        prepare = lab.hook("prepare") if lab else None
        pieces = iter(lambda: text.read(CHUNK) + text.readline(CHUNK), "")
        yield from prepare(text) if prepare else pieces
