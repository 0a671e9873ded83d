"""Small helpers for reading and writing Markdown."""

import html
import re
from collections.abc import Callable, Iterable, Sequence

# A fenced block, or code within a line.
CODE = re.compile(
    r"(?ms:^ *(?P<fence>`{3,}).*?^ *(?P=fence)$)|(?P<ticks>`+)(?:[^\n]|\n(?!\n))+?(?P=ticks)"
)


def replace_in_prose(pattern: str, replace: Callable[[re.Match[str]], str], text: str) -> str:
    """As `re.sub`, but a match that starts in code stays as it is."""
    code = [range(*match.span()) for match in CODE.finditer(text)]

    def unless_in_code(match: re.Match[str]) -> str:
        return match[0] if any(match.start() in span for span in code) else replace(match)

    return re.sub(pattern, unless_in_code, text)


def as_text(text: str) -> str:
    """A sentence from the code or a settings file, in which only `code` is markup."""
    return replace_in_prose(r"[\\*_\[\]<>&|#{}]", _escape, " ".join(text.split()))


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _escape(match: re.Match[str]) -> str:
    return html.escape(match[0]) if match[0] in "<>&" else f"\\{match[0]}"
