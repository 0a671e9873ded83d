"""A text from a file or a URL."""

import os
import re
from pathlib import Path
lazy import http.client
lazy import urllib.request

from mrlab.course.text import decode
from mrlab.errors import MrlabError

LARGEST = 256 << 20


def read_text(source: str | os.PathLike[str]) -> str:
    """The whole text in whatever encoding it has, with line feeds for line ends."""
    name = os.fspath(source)
    try:
        with (
            urllib.request.urlopen(name, timeout=20)
            if re.match("https?://", name, re.IGNORECASE)
            else Path(name).expanduser().open("rb")
        ) as file:
            data = file.read(LARGEST + 1)
            if len(data) > LARGEST:
                raise MrlabError(
                    f"{name} is over {LARGEST >> 20} MB, too much to hold as one text. "
                    "Use hadoop.upload_text, and make it a job's input."
                )
            if missing := getattr(file, "length", 0):
                raise ConnectionError(f"its last {missing} bytes did not arrive")
    except (OSError, http.client.HTTPException) as error:
        raise MrlabError(f"Cannot read {name}: {error}") from None
    return re.sub("\r\n?", "\n", decode(data, name))
