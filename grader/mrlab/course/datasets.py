"""Real data sets: pinned, checked and cached."""

import os
import re
import shutil
from pathlib import Path
from random import Random
from typing import Any

lazy import platformdirs
lazy import pooch

from mrlab.course.settings import Settings, read_settings
from mrlab.course.text import decode
from mrlab.errors import MrlabError
from mrlab.files import draft_of

ORIGIN = "https://raw.githubusercontent.com"
SAMPLE_LINES = 1000


class Source(Settings, frozen=True, kw_only=True):
    repository: str
    commit: str
    folder: str = ""
    sha256: str
    saved_as: str


class DataSet(Settings, frozen=True, kw_only=True):
    about: str
    files: tuple[str, ...]
    samples: int = 0


class Catalogue(Settings, frozen=True, kw_only=True):
    files: dict[str, Source]
    sets: dict[str, DataSet]

    def data_set(self, name: str) -> DataSet:
        if name not in self.sets:
            raise MrlabError(f"There is no data set {name!r}. There are: {', '.join(self.sets)}")
        return self.sets[name]


def catalogue() -> Catalogue:
    return read_settings(Path(__file__).with_suffix(".toml"), Catalogue)


def cache_folder() -> Path:
    return Path(os.environ.get("MRLAB_CACHE") or platformdirs.user_cache_dir("mrlab")) / "data"


def fetch(name: str, mirror: str | None = None, progress: Any = False) -> Path:
    """One published file, from the cache, or else from the mirror (a URL or a folder) or origin."""
    source = catalogue().files[name]
    place = mirror or "/".join([ORIGIN, source.repository, source.commit, source.folder])
    address = f"{place.rstrip('/')}/{name}"
    is_url = "://" in place
    pooch.get_logger().setLevel("WARNING")
    try:
        downloader = pooch.HTTPDownloader(progressbar=progress, timeout=20) if is_url else _copy
        return Path(pooch.retrieve(address, source.sha256, name, cache_folder(), None, downloader))
    except ValueError:
        raise MrlabError(f"{address} is not the pinned file: its checksum differs.") from None
    except OSError as error:
        answer = getattr(error, "response", None)
        cause = "you seem to be offline" if answer is None else f"HTTP {answer.status_code}"
        raise MrlabError(
            f"Cannot get {address}: {cause if is_url else error.strerror}.\n"
            "Each lab comes with a sample that needs no download, such as "
            "01-wordcount/data/lighthouse.txt. If your instructor has a copy, add --mirror."
        ) from None


def save_data_set(
    name: str, folder: Path, *, whole: bool, mirror: str | None, progress: Any = False
) -> Path:
    """Writes the set into `folder`, as one file or a folder of them, and returns which."""
    known = catalogue()
    data_set = known.data_set(name)
    contents = {}
    for file in data_set.files:
        saved_as, data = known.files[file].saved_as, fetch(file, mirror, progress).read_bytes()
        if whole or not saved_as.endswith(".txt"):
            contents[file if whole else saved_as] = data
        else:
            contents[saved_as] = cut_gutenberg(decode(data)).encode()
    lines = [line for line in next(iter(contents.values())).splitlines(True) if line.strip()]
    for number in range(1, data_set.samples + 1):
        contents[f"sample-{number}.txt"] = b"".join(Random(number).sample(lines, SAMPLE_LINES))

    home = folder / name if len(contents) > 1 else folder
    for file, data in contents.items():
        if (home / file).exists() and (home / file).read_bytes() != data:
            raise MrlabError(f"{home / file} exists, and differs. Move it, or use --to FOLDER.")
    for file, data in contents.items():
        with draft_of(home / file) as draft:
            draft.write_bytes(data)
    return home if len(contents) > 1 else home / next(iter(contents))


def cut_gutenberg(book: str) -> str:
    """The book without Project Gutenberg's header and footer, and with plain line ends."""
    body = re.split(r"(?m)^\*\*\* ?START OF .*", book.replace("\r\n", "\n"), maxsplit=1)[-1]
    footer = r"(?m)^(?:\*\*\* ?END OF |End of (?:the )?Project Gutenberg)"
    return re.split(footer, body, maxsplit=1)[0].strip() + "\n"


def _copy(address: str, target: str, _pooch: object) -> None:
    shutil.copyfile(address, target)
