"""The right answers, worked out in memory from whole files. It shares no code with the solution."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from xml.etree.ElementTree import Element, ParseError, fromstring

type Texts = Mapping[str, str]
type Parameters = Mapping[str, int]

TAGS = {"summary": "xml", "links": "page"}
SPACE = re.compile(r"\s+")


def spans(text: str, tag: str) -> Iterator[tuple[int, int]]:
    """Where Hadoop finds each record. One that is still open at the end is dropped."""
    begin, end = _marker(f"<{tag}>"), _marker(f"</{tag}>")
    position = 0
    while (first := _seek(begin, text, position)) and (last := _seek(end, text, first.end())):
        position = last.end()
        yield first.start(), position


def _marker(marker: str) -> re.Pattern[str]:
    """Matches the marker, or else a false start of it and the character that broke it off.

    Hadoop does not try that character again, so it finds no marker in `<<page>`.
    """
    starts = "|".join(marker[:length] for length in range(len(marker) - 1, 0, -1))
    return re.compile(f"(?P<whole>{marker})|(?:{starts}).", re.DOTALL)


def _seek(marker: re.Pattern[str], text: str, position: int) -> re.Match[str] | None:
    while (match := marker.search(text, position)) and not match["whole"]:
        position = match.end()
    return match


def records(texts: Texts, tag: str) -> list[str]:
    return [record for text in texts.values() for record in _records_in(text, tag)]


@lru_cache(8)  # The rows and the counters both need them, and large files repeat.
def _records_in(text: str, tag: str) -> list[str]:
    return [text[start:end] for start, end in spans(text, tag)]


def parse(record: str) -> Element | None:
    try:
        return fromstring(record)
    except ParseError:
        return None


@dataclass(frozen=True)
class Rules:
    """Each rule of the lab by itself, so that a diagnosis can bend one and see what comes out."""

    parse: Callable[[str], Element | None] = parse
    find: Callable[[Element, str], Element | None] = lambda root, tag: next(root.iter(tag), None)
    content: Callable[[Element], str] = lambda element: "".join(element.itertext())
    collapse: Callable[[str], str] = lambda text: SPACE.sub(" ", text).strip()
    untitled: str = "Unknown"
    longest: int = 23
    is_redirect: Callable[[Element], bool] = lambda page: bool(page.findall(".//redirect"))
    link: str = r"\[\[([^\[\]|#]*)"
    underscore: str = " "
    capital: Callable[[str], str] = lambda name: "".join([*map(str.upper, name[:1]), name[1:]])
    counts: Callable[[str], bool] = lambda target: target.count(":") == 0 < len(target)
    once: Callable[[Iterable[str]], Collection[str]] = frozenset

    def summary(self, texts: Texts, parameters: Parameters) -> list[tuple[str, str]]:
        rows = []
        for root, times in self._parsed(texts, "xml"):
            if root is not None:
                title, text = (self.collapse(self._data(root, tag)) for tag in ("title", "text"))
                if len(text) > self.longest:
                    text = "...".join([text[:10], text[-10:]])
                rows += [(title or self.untitled, text)] * times
        return sorted(rows)

    def links(self, texts: Texts, parameters: Parameters) -> list[tuple[str, int]]:
        pages: Counter[str] = Counter()
        for page, times in self._parsed(texts, "page"):
            if page is not None and not self.is_redirect(page):
                found = re.findall(self.link, self._data(page, "text"))
                names = (self.collapse(name.replace("_", self.underscore)) for name in found)
                pages.update([*filter(self.counts, self.once(map(self.capital, names)))] * times)
        return sorted(pages.items())

    def summary_counters(self, texts: Texts, parameters: Parameters) -> Counter[str]:
        return self._counters(texts, "xml")

    def links_counters(self, texts: Texts, parameters: Parameters) -> Counter[str]:
        return self._counters(texts, "page")

    def _counters(self, texts: Texts, tag: str) -> Counter[str]:
        counters: Counter[str] = Counter()
        for root, times in self._parsed(texts, tag):
            if root is None:
                counters["xml,malformed"] += times
            elif tag == "page" and self.is_redirect(root):
                counters["wiki,redirects"] += times
        return counters

    def _parsed(self, texts: Texts, tag: str) -> Iterator[tuple[Element | None, int]]:
        return ((self.parse(text), times) for text, times in Counter(records(texts, tag)).items())

    def _data(self, root: Element, tag: str) -> str:
        element = self.find(root, tag)
        return "" if element is None else self.content(element)


RULES = Rules()
summary, summary_counters = RULES.summary, RULES.summary_counters
links, links_counters = RULES.links, RULES.links_counters
