"""Bytes to text, however the file was saved."""

lazy import chardet

from mrlab.errors import MrlabError


def encoding_of(data: bytes, name: str = "The file") -> str:
    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        prefer_superset=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
    )
    if found["encoding"] is None:
        raise MrlabError(f"{name} is not text ({found['mime_type']}). Save it as plain text.")
    return found["encoding"]


def decode(data: bytes, name: str = "The file") -> str:
    return data.decode(encoding_of(data, name))
