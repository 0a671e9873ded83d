"""The mistakes that are this lab's own.

Each is confirmed in one of two ways: the job writes just what the reference would with one rule
bent, or it passes once one thing is taken out of the input on which it failed.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import Element
from xml.sax.saxutils import escape

from mrlab.checks import Case
from mrlab.checks.diagnoses import Evidence, diagnosis
from mrlab.checks.trial import Trial, Verdict

from .cases import note, page_of
from .reference import RULES, TAGS, parse, records

PARSER_ERROR = re.compile(r"[\w.]*(ParseError|ExpatError|SAXParseException)")


def _fits(e: Evidence, **bent: Any) -> bool:
    return e.fits(getattr(replace(RULES, **bent), e.step))


def _records(e: Evidence) -> list[str]:
    return records(e.smallest.trial.case.texts, TAGS[e.step])


def _cured_by(e: Evidence, change: Callable[[str], str]) -> bool:
    """Whether the smallest failing input passes with each of its records changed so."""
    changed = [change(record) + "\n" for record in _records(e)]
    if changed == [record + "\n" for record in _records(e)]:
        return False
    case = Case({"input.xml": changed})
    # The change must leave the answer alone, or it could hide any other mistake too.
    if e.subject.expected(case) != list(e.smallest.expected):
        return False
    return e.passes(case=case)


def _unless_malformed(record: str) -> str:
    return "" if parse(record) is None else record


def _prints_messages(e: Evidence) -> bool:
    """Whether the mapper wrote a line with no tab, but a space or a colon."""
    lines = [line for run in e.smallest.by("mapper") for line in run.stdout.splitlines()]
    return any(b"\t" not in line and re.search(rb"[ :]", line) for line in lines)


def _plain(e: Evidence, name: str) -> str:
    """A record that is as simple as can be."""
    if e.step == "summary":
        return note("text", name)
    record = page_of(f"<revision><text>[[{name}]]</text></revision>")
    return record.replace("$title", name).replace("$id", str(ord(name)))


def _on(e: Evidence, *texts: str) -> Verdict:
    return e.bench.run(e.subject, Trial(Case({"input.xml": texts})))


def _on_two_records(e: Evidence) -> Verdict | None:
    """How the job fails on two plain records, if it is right on each alone."""
    if not e.may_rerun or len(_records(e)) < 2:
        return None
    both = _on(e, _plain(e, "A"), _plain(e, "B"))
    return both if both.fault and not _on(e, _plain(e, "A")).fault else None


@diagnosis(
    "Your file xml.py hides Python's own xml package.",
    "Python looks beside the script first. What else could that file be called?",
)
def xml_package_hidden(e: Evidence) -> bool:
    """`import xml.etree.ElementTree` finds a file of yours called `xml.py` before it finds the
    standard library."""
    return "xml.py" in e.bench.submission.shipped and "'xml' is not a package" in e.smallest.error


@diagnosis(
    "The mapper takes all its input for one XML document.",
    "A task gets many records, with no element around them. Where does each one end?",
)
def input_as_one_document(e: Evidence) -> bool:
    """Hadoop drops the file's outer element and hands over record after record. A parser that is
    given them all stops at the second, with `junk after document element`."""
    if not (both := _on_two_records(e)):
        return False
    counted = both.counters.get("xml", {}).get("malformed") == 1
    return "junk after document element" in both.error or (counted and not both.written)


@diagnosis(
    "The mapper writes only for its first record.",
    "One task gets many records. What happens after the first is done?",
)
def first_record_only(e: Evidence) -> bool:
    """One `search`, `find` or `break` is enough for a file with one record. A map task gets all
    the records of its split."""
    if not (both := _on_two_records(e)) or list(both.written) != list(both.expected[:1]):
        return False
    # A reducer that loses its last key would keep A in either order.
    return list(_on(e, _plain(e, "B"), _plain(e, "A")).written) == list(both.expected[1:])


@diagnosis(
    "The mapper takes a record for one line.",
    "Hadoop keeps the line ends inside a record. How can you tell that a record is complete?",
)
def record_as_one_line(e: Evidence) -> bool:
    """`for line in sys.stdin` gives lines, whatever the input format. Collect them up to the end
    marker, and parse them together. In a regular expression, `.` stops at a line end too."""
    if not _cured_by(e, lambda record: re.sub(r"\s*\n\s*", " ", record)):
        return False
    plain = _plain(e, "A")
    if _on(e, plain.replace("><", ">\n<")).fault:
        return True
    # Or it loses the text, which one that merely kept the line end would not.
    verdict = _on(e, plain.replace("</text>", "\n</text>"))
    return bool(verdict.difference) and not any(row[1:] and row[1] for row in verdict.written)


@diagnosis(
    "The mapper is right only while the tags of a record have lines of their own.",
    "A whole record may be on one line. Does your code see all that a line holds?",
)
def tags_need_own_lines(e: Evidence) -> bool:
    """XML gives line ends no meaning. `line == "</xml>"`, `startswith`, or an `if` for the begin
    marker with an `elif` for the end marker all miss a record that is written on one line."""
    if not _cured_by(e, lambda record: re.sub(r"(?<=>)(?=<)", "\n", record)):
        return False
    return bool(_on(e, _plain(e, "A")).fault)


@diagnosis(
    "The mapper trips over the tab that Hadoop puts after each record.",
    "A record reaches you as a key with an empty value. How does its last line end?",
)
def tab_after_record(e: Evidence) -> bool:
    """The last line of a record is the end marker, a tab and a line feed. In a shell pipe from the
    file that tab is not there, so `endswith` works in the pipe and never on Hadoop."""
    if not e.may_rerun or not (verdict := _on(e, _plain(e, "A"))).fault:
        return False
    runs = verdict.by("mapper")
    if len(runs) != 1 or (runs[0].stdout and runs[0].outcome.status == 0):
        return False
    return bool(e.rerun(runs[0], [runs[0].stdin.replace(b">\t\n", b">\n")]))


@diagnosis(
    "One malformed record makes the mapper crash, and the whole job with it.",
    "Real data always has a few. Which exception should you catch, and around how much?",
)
def malformed_record_crashes(e: Evidence) -> bool:
    """Hadoop runs a failed task again, meets the same record, and gives up. Catch the parser's
    error for one record at a time, count it, and go on."""
    if not PARSER_ERROR.match(e.smallest.error) or all(parse(r) is not None for r in _records(e)):
        return False
    return e.passes(case=Case({"input.xml": [_plain(e, "A"), _plain(e, "B")]}))


@diagnosis(
    "A malformed record takes good records with it.",
    "After the parser's error, does your loop go on? What is still in your buffer?",
)
def malformed_record_spoils_others(e: Evidence) -> bool:
    """A `try` around the whole loop, one parser for all records, or a buffer that is emptied only
    after a success loses the records around a broken one."""
    difference = e.smallest.difference
    if not difference or not difference.missing or difference.extra:
        return False
    return _cured_by(e, _unless_malformed)


@diagnosis(
    "The mapper reports a malformed record on standard output, where the message is data.",
    "Which stream is for messages?",
)
def error_message_on_stdout(e: Evidence) -> bool:
    """All that a script prints becomes a record. Print an error with `file=sys.stderr`, and it goes
    to the task's log."""
    extra = e.smallest.difference.extra if e.smallest.difference else ()
    if not extra or not all(any(row) for row in extra) or not _prints_messages(e):
        return False
    return not extra[0][0].startswith("reporter:") and _cured_by(e, _unless_malformed)


@diagnosis(
    "The job writes rows for a malformed record.",
    "A record that ElementTree rejects must be skipped. What does your mapper do with it?",
)
def malformed_record_kept(e: Evidence) -> bool:
    """A search for tags as text never notices that a record is broken. And after a caught error,
    the variables still hold the record before, unless the loop moves on with `continue`."""
    difference = e.smallest.difference
    if not difference or not difference.extra or _prints_messages(e):
        return False
    return _cured_by(e, _unless_malformed)


@diagnosis(
    "The mapper glues the lines of a record together.",
    "A line end between two words is white space. What does strip() do to it?",
)
def lines_glued(e: Evidence) -> bool:
    """Stripping each line and joining them with nothing between makes one word of the last on a
    line and the first on the next."""
    joins = (r"\s*\n\s*", r"\n")
    return any(
        _fits(e, parse=lambda text, join=join: parse(re.sub(join, "", text))) for join in joins
    )


@diagnosis(
    "The mapper does not know a tag that has attributes, or white space before its >.",
    "There are many ways to write one tag. What knows them all?",
)
def tags_matched_as_text(e: Evidence) -> bool:
    """`<text xml:space="preserve">` is a `text` element, but does not hold the characters
    `<text>`. An XML parser knows that; `find` and regular expressions do not."""
    attributes = r"""<(/?(?:title|text))(?:\s+[\w:]+=(?:"[^"]*"|'[^']*'))*\s*>"""
    return _cured_by(e, lambda record: re.sub(attributes, r"<\1>", record))


@diagnosis(
    "The mapper takes CDATA or a comment for tags or for text.",
    "Not all that stands between < and > is a tag. What can tell them apart?",
)
def markup_read_as_text(e: Evidence) -> bool:
    """What is inside `<![CDATA[ ]]>` is plain text, even if it looks like a tag, and a comment is
    not there at all. An XML parser deals with both."""

    def plain(record: str) -> str:
        record = re.sub(r"<!\[CDATA\[(.*?)\]\]>", lambda match: escape(match[1]), record)
        return re.sub(r"<!--.*?-->", "", record)

    return _cured_by(e, plain)


@diagnosis(
    "The mapper leaves entities such as &amp; as they are.",
    "In the file, &amp; stands for one character. What turns it back?",
)
def entities_not_decoded(e: Evidence) -> bool:
    """XML writes `&`, `<` and often other characters as entities. A parser decodes them; a slice
    of the record's text does not."""
    bent = replace(RULES, parse=lambda record: parse(record.replace("&", "&amp;")))
    verdict = e.smallest
    if not verdict.difference or any(parse(record) is None for record in _records(e)):
        return False
    # Such a mapper has other faults too, so the smallest input alone is compared.
    rows = getattr(bent, e.step)(verdict.trial.case.texts, {})
    return sorted(verdict.actual) == sorted(tuple(map(str, row)) for row in rows)


@diagnosis(
    "The mapper loses the text in and after an inner element.",
    "An element's .text ends where its first child begins. Which method gives all the pieces?",
)
def inner_text_lost(e: Evidence) -> bool:
    """In `<text>a <b>bold</b> word</text>`, `.text` and `findtext` give `a ` alone. The rest
    belongs to the child, as its text and its tail."""
    return _fits(e, content=lambda element: element.text or "")


@diagnosis(
    "The mapper finds an element only right below the record's own.",
    "It may lie at any depth. Which path, or which method, looks through them all?",
)
def nested_element_missed(e: Evidence) -> bool:
    """`find("text")` looks at the children alone. In a MediaWiki export, `<text>` is inside
    `<revision>`."""
    return _fits(e, find=Element.find)


@diagnosis(
    "The mapper does not keep to the first title or text of a record.",
    "A record may have several. Which one is left when your loop ends?",
)
def not_the_first_element(e: Evidence) -> bool:
    """The lab asks for the first such element in the order of the document. An export with a
    page's history has a `<text>` for each revision."""

    def last(root: Element, tag: str) -> Element | None:
        return next(reversed(list(root.iter(tag))), None)

    def every(root: Element, tag: str) -> Element:
        joined = Element(tag)
        joined.extend(root.iter(tag))
        return joined

    return _fits(e, find=last) or _fits(e, find=every)


@diagnosis(
    "The mapper takes an element with no children for a missing one.",
    "What does `if element:` ask? How do you ask whether find() found it?",
)
def element_taken_for_false(e: Evidence) -> bool:
    """An element is false when it has no child elements, however much text it holds. Compare what
    `find` returns with `None`."""

    def only_parents(root: Element, tag: str) -> Element | None:
        found = RULES.find(root, tag)
        return found if found is not None and len(found) else None

    # A job that writes nothing fits too, whatever its cause.
    return bool(e.found.actual) and _fits(e, find=only_parents)


@diagnosis(
    "A title that is only white space does not become Unknown.",
    "Which comes first in your mapper: collapsing, or asking whether the title is empty?",
)
def blank_title_kept(e: Evidence) -> bool:
    """Collapse the white space first. Only then can you tell that nothing is left."""
    blank = [("", *row[1:]) for row in e.smallest.expected if row[0] == RULES.untitled]
    if not blank or list(e.smallest.actual) != blank:
        return False
    return _cured_by(e, lambda record: re.sub(r"<title>\s+<", "<title><", record))


@diagnosis(
    "White space is not collapsed as the lab asks.",
    "A tab or a line end in a field breaks the row. What does split() with no argument cut at?",
)
def white_space_kept(e: Evidence) -> bool:
    """Each run of white space, of any kind, becomes one space, and the ends are trimmed. Do that
    first: whether a title is empty, and how long a text is, depend on it."""

    def collapsed(record: str) -> str:
        within = (
            r"(?<=<title>)[^<]+|(?<=<text>)[^<]+" if e.step == "summary" else r"(?<=\[\[)[^\[\]<]+"
        )
        return re.sub(within, lambda text: RULES.collapse(text[0].replace("&#10;", " ")), record)

    return _cured_by(e, collapsed)


@diagnosis(
    "The reducer trips over a row whose summary is empty.",
    "Such a line ends in a tab. What is left of it after strip()?",
)
def empty_value_stripped(e: Evidence) -> bool:
    """`strip()` takes off tabs as well as the line end, so a row with an empty last field loses
    that field. `rstrip("\\n")` leaves it."""
    run = e.only_run(e.smallest, "reducer")
    if not run or run.stdin.decode(errors="replace").split("\t") != [
        *(title for title, _ in e.smallest.expected),
        "\n",
    ]:
        return False
    return e.rerun(run, [run.stdin.replace(b"\t", b"\tx")]) == [(e.smallest.expected[0][0], "x")]


@diagnosis(
    "The mapper does not cope with a title or text that is missing or empty.",
    "find() may give None, and so may .text. What does the lab ask for then?",
)
def missing_element(e: Evidence) -> bool:
    """A missing or empty title is `Unknown`, and a missing text is empty. Such a record is not
    malformed, and takes nothing over from the record before."""
    filler = {"title": "Unknown", "text": " "}

    def completed(record: str) -> str:
        for tag, content in filler.items():
            whole = f"<{tag}>{content}</{tag}>"
            record = re.sub(rf"<{tag}\b[^<>]*/>|<{tag}>\s*</{tag}>", whole, record)
            if f"<{tag}" not in record:
                record = re.sub(r"(?=</(?:xml|revision)>)", whole, record, count=1)
        return record

    mapper_is_right = e.step == "summary" and [
        row for run in e.smallest.by("mapper") for row in e.subject.layout.rows(run.stdout)
    ] == list(e.smallest.expected)
    return not mapper_is_right and _cured_by(e, completed)


@diagnosis(
    "The mapper shortens texts from the wrong length on.",
    "A summary has 23 characters. Which texts does it make shorter?",
)
def summary_limit(e: Evidence) -> bool:
    """A text of up to 23 characters stays as it is. One of 24 or more is cut."""
    return e.step == "summary" and any(_fits(e, longest=n) for n in (-1, 0, 19, 20, 22, 24, 25))


@diagnosis(
    "The job merges records that have the same title.",
    "The step asks for one row per record. What should an identity reducer leave out?",
)
def duplicates_dropped(e: Evidence) -> bool:
    """A dict by title, a set, or a reducer that writes once for each key keeps one record of
    several."""
    expected, actual = e.smallest.expected, e.smallest.actual
    if e.step != "summary" or len(expected) < 2 or len({title for title, _ in expected}) > 1:
        return False
    return len(actual) == 1 and actual[0][0] == expected[0][0] and not _on_two_records(e)


@diagnosis(
    "The links of a redirect page are counted.",
    "<redirect /> has no text and no children. How do you ask whether find() found it?",
)
def redirect_not_skipped(e: Evidence) -> bool:
    """A redirect is another name for a page, not a page that links to it. Compare what `find`
    returns with `None`; its text and its length say nothing."""
    return _fits(e, is_redirect=lambda page: False)


@diagnosis(
    "The mapper tells a redirect by the page's text.",
    "That word differs from wiki to wiki. Which element does the export add to each redirect?",
)
def redirect_told_by_text(e: Evidence) -> bool:
    """A page is a redirect if it has a `<redirect>` element, whatever its text says."""

    def says_so(page: Element) -> bool:
        return "#REDIRECT" in "".join(page.itertext())

    return _fits(e, is_redirect=says_so) or _fits(
        e, is_redirect=lambda page: says_so(page) or RULES.is_redirect(page)
    )


@diagnosis(
    "The job counts links, not the pages that have them.",
    "A page may link to one target often, and spell it in several ways. Who can see that?",
)
def page_counted_twice(e: Evidence) -> bool:
    """Each page adds at most 1 to a target. Only the mapper sees a whole page, and it must tidy
    the targets before it removes the repeats."""
    if e.step != "links" or len(_records(e)) != 1 or not e.smallest.difference:
        return False
    written, expected = e.smallest.written, e.smallest.expected
    repeats = replace(RULES, once=list).links(e.smallest.trial.case.texts, {})
    return sorted(written) == [(target, str(n)) for target, n in repeats] != list(expected)


@diagnosis(
    "The case of a target is not as the lab asks.",
    "The first character becomes a capital, and all others stay. What does your method change?",
)
def target_case(e: Evidence) -> bool:
    """To MediaWiki, `[[sea]]` is `[[Sea]]`, but `[[Red Sea]]` is not `[[Red sea]]`. `capitalize`,
    `title` and `lower` change too much."""
    ways = (str, str.capitalize, str.title, str.lower, str.upper)
    return any(_fits(e, capital=way) for way in ways)


@diagnosis("Underscores stay in the targets.", "To MediaWiki, a_b and a b are one page.")
def underscores_kept(e: Evidence) -> bool:
    """Turn each `_` into a space, before you collapse the white space."""
    return _fits(e, underscore="_")


@diagnosis(
    "The job counts targets that the lab drops.",
    "What is left of [[#History]]? Is [[Category:Ships]] an article?",
)
def targets_not_dropped(e: Evidence) -> bool:
    """A target that is empty once it is tidied, or that holds a colon anywhere, does not count."""
    difference = e.smallest.difference
    if e.step != "links" or not difference or difference.missing or not difference.extra:
        return False
    unfiltered = replace(RULES, counts=lambda _: True).links(e.smallest.trial.case.texts, {})
    return set(difference.extra) <= {(target, str(n)) for target, n in unfiltered}


@diagnosis(
    "The mapper finds links with another pattern than the lab's.",
    "A target ends at a |, a # or a bracket, and a link may stand inside another.",
)
def link_pattern(e: Evidence) -> bool:
    """`[[Tide#Low water|ebb]]` links to `Tide`. A pattern that runs on to `]]` takes in the label
    and the section, and misses a link in a picture's caption."""
    patterns = (
        r"\[\[(.*?)\]\]",
        r"\[\[([^\]]*)\]\]",
        r"\[\[([^\[\]]*)\]\]",
        r"\[\[([^\[\]|]*)",
        r"\[\[([^\[\]#]*)",
        r"\[\[([^\]|#]*)",
        r"\[\[([^\[\]|#]*)\]\]",
        r"\[\[([^\[\]|#]*)[^\[\]]*\]\]",
        r"\[\[([^\]|#]*)[^\]]*\]\]",
        r"\[\[(?=.*?\]\])([^|#]*?)(?:[|#].*?)?\]\]",
    )
    return e.step == "links" and any(_fits(e, link=pattern) for pattern in patterns)
