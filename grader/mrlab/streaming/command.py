"""How Hadoop cuts a command into words. No shell is involved."""

import re


def split_command(command: str) -> tuple[str, ...]:
    """Spaces and quotes end a word, an open quote runs to the end, and empty words vanish."""
    words = re.findall(r""""([^"]*)"?|'([^']*)'?|([^ "']+)""", command)
    return tuple(filter(None, map("".join, words)))
