"""Reads a TOML file into a typed value. A mistake gets a message that names the file and key."""

import re
import tomllib
from pathlib import Path

import msgspec

from mrlab.errors import MrlabError


class Settings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A table in which a misspelt key is an error."""


def read_settings[T: Settings](path: Path, shape: type[T]) -> T:
    try:
        return convert(tomllib.loads(path.read_text("utf-8-sig")), shape, path)
    except UnicodeDecodeError:
        raise mistake(path, "", "TOML must be UTF-8. Save the file as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise mistake(path, "", str(error)) from None


def convert[T: Settings](table: object, shape: type[T], path: Path, key: str = "") -> T:
    try:
        return msgspec.convert(table, shape)
    except msgspec.ValidationError as error:
        problem, _, place = str(error).partition(" - at ")
        problem = re.sub(r"Object (.*) field", r"\1 key", problem)
        raise mistake(path, (key + place.rpartition("$")[2]).strip("`."), problem) from None


def mistake(path: Path, key: str, problem: str) -> MrlabError:
    return MrlabError(": ".join(filter(None, [str(path), key, problem])))
