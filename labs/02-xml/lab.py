"""What is this lab's own: how input is read and made smaller, and how a run is summed up."""

import codecs
import heapq
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import pairwise

lazy from matplotlib.figure import Figure

from mrlab.errors import MrlabError

from . import cases
from .reference import TAGS, spans

SHOWN = 10
DECLARATION = re.compile(rb"""\s*<\?xml\s[^>]*?encoding\s*=\s*["']([\w.:-]+)["']""")
# What a record can lose and still be one that the lab's input could hold.
SPARE = re.compile(r"(?:\[\[Hub\]\] ){2}|\[\[[^\[\]<>]*\]\] ?")

type Outputs = Mapping[str, Iterable[list[str]]]

generate, generate_large = cases.every_topic, cases.large


def records(step: str, text: str) -> list[str]:
    """Cuts a sample before each record but the first."""
    starts = [start for start, _ in spans(text, TAGS[step])]
    return [text[start:end] for start, end in pairwise([0, *starts[1:], len(text)])]


def simplify(step: str, record: str) -> Iterator[str]:
    """The same without what Hadoop drops, without one of its records, or without one link."""
    inner = [record[start:end] + "\n" for start, end in spans(record, TAGS[step])]
    candidates = ["".join(inner)]
    candidates += ["".join(inner[:n] + inner[n + 1 :]) for n in range(len(inner))]
    candidates += [record[: m.start()] + record[m.end() :] for m in SPARE.finditer(record)]
    return (text for text in candidates if 0 < len(text) < len(record))


def declared_encoding(head: bytes) -> str | None:
    """What the XML declaration says, unless the file was plainly saved anew since."""
    if not (declaration := DECLARATION.match(head)):
        return None
    encoding = declaration[1].decode()
    if re.match(r"(?i)utf-?(16|32)", encoding):  # It could not have been read as ASCII.
        return None
    try:
        return encoding if codecs.utf_8_decode(head)[0].isascii() else "utf-8"
    except UnicodeDecodeError:
        return encoding


def choose_steps(
    asked: str | None, holds: Callable[[str], bool], parameters: Mapping[str, int]
) -> list[str]:
    markers = {step: f"<{tag}>" for step, tag in TAGS.items() if asked in (None, step)}
    if chosen := [step for step, marker in markers.items() if holds(marker)]:
        return chosen
    wanted = " or ".join(f"{marker} (for the step {step})" for step, marker in markers.items())
    raise MrlabError(
        f"The input holds no record: there is no {wanted} in it. Hadoop matches the marker letter "
        "by letter, so a tag with an attribute, a prefix or a capital starts no record."
    )


def summarise(
    outputs: Outputs, parameters: Mapping[str, int]
) -> Iterator[tuple[str, list[str], list[tuple[str, object]]]]:
    if "summary" in outputs:
        rows = ((title, summary) for title, summary in outputs["summary"])
        yield "First by title", ["title", "summary"], heapq.nsmallest(SHOWN, rows)
    if "links" in outputs:
        yield "Most linked", ["target", "pages"], _highest(outputs["links"], SHOWN)


def plot(outputs: Outputs, parameters: Mapping[str, int], figure: Figure) -> None:
    axes = figure.subplots()
    if "links" in outputs:
        axes.set(title="The most linked pages", xlabel="pages that link to it")
        bars = _highest(outputs["links"], 2 * SHOWN)
    else:
        axes.set(title="The most common titles", xlabel="records")
        bars = _highest(Counter(title for title, _ in outputs["summary"]).items(), 2 * SHOWN)
    axes.barh(range(len(bars)), [n for _, n in bars])
    axes.set_yticks(
        range(len(bars)),
        [name if len(name) <= 40 else f"{name[:39]}…" for name, _ in bars],
        parse_math=False,
    )
    axes.xaxis.get_major_locator().set_params(integer=True)
    axes.invert_yaxis()


def _highest(rows: Iterable[Iterable[object]], count: int) -> list[tuple[str, int]]:
    best = heapq.nsmallest(count, ((-int(n), name) for name, n in rows))
    return [(name, -n) for n, name in best]
