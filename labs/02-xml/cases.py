"""Generated input, by topic.

Each record holds one hazard, and each topic holds all of its records. The seed changes only the
words and the order, so a mistake that shows under one seed shows under all. $a, $b and $c stand
for made-up words of four letters, which are new in each record.

No record holds a second begin marker: what Hadoop makes of that depends on where a split starts.
Pages have distinct titles and ids, as in a real export.
"""

from collections.abc import Iterable, Sequence
from itertools import batched
from random import Random
from string import Template

from mrlab.checks import Case
from mrlab.checks.prose import made_up_words


class Blanks(Template):
    idpattern = "title|id|[abc]"


def note(text: str, title: str = "$a") -> str:
    return f"<xml><title>{title}</title><text>{text}</text></xml>\n"


def page(text: str, before: str = "") -> str:
    return page_of(f"{before}<revision><text>{text}</text></revision>")


def page_of(content: str, namespace: int = 0) -> str:
    return f"<page><title>$title</title><ns>{namespace}</ns><id>$id</id>{content}</page>\n"


NOTES = {
    "records": (
        "<xml>\n<title>$a</title>\n<text>$b</text>\n</xml>\n",
        "<xml><title>$a</title><text>$b</text></xml> " + note("$a", "$c"),
        "  <xml>\n    <title>$a</title>\n    <text>$b $c</text>\n  </xml>\n",
        "<xml><text>$b</text><title>$a</title></xml>\n",
    ),
    "markup": (
        '<xml><title lang="en">$a</title><text xml:space="preserve">$b</text></xml>\n',
        "<xml><title\n  id='1>0'>$a</title><text >$b</text ></xml>\n",
        note("&lt;$b&gt; &amp;lt;", "$a &amp; $c"),
        note("&quot;$b&quot; &#233;&#x416;", "$a&apos;s"),
        note("<![CDATA[<i>$b</i> &amp;]]>", "$a<![CDATA[ & ]]>$c"),
        note("$b <b>$c<i>s</i></b>, $a", "<em>$a</em>-$c<br/>s"),
        "<xml><!-- <title>$c</title> --><title>$a</title><text>$b<!-- $c -->s</text></xml>\n",
        "<xml><a><b><title>$a</title></b></a><body><p><text>$b</text></p></body></xml>\n",
        "<xml><title>$a</title><text>$b</text><title>$b</title><text>$c</text></xml>\n",
        "<xml><a><title>$a</title><text>$b</text></a><title>$c</title><text>$c</text></xml>\n",
        "<xml><subtitle>$c</subtitle><title>$a</title>$c<texts>$c</texts><text>$b</text>$c</xml>\n",
    ),
    "rules": (
        "<xml><text>$b</text></xml>\n",
        "<xml><title/><text>$b</text></xml>\n",
        note("$b", " \n "),
        "<xml><title>$a</title></xml>\n",
        note(""),
        "<xml></xml>\n",
        note("$b") * 3,
        note("$b") + note("$c"),
        "<xml><title>$a</title>\t\n\n<text>$b</text>\r\n</xml>\r\n",
        note("$b\n$c", "$a\n$b"),
        note("  $b   $c ", " $a  $b "),
        note("$b\t$c&#10;$a", "$a\t$b"),
        note("$b\u00a0$c\u2028$a", "$a\u2003$b"),
        note("$b, $c, $a, $b."),  # 23 characters
        note("$b, $c, $a, $b?!"),
        note("$b $c $a $b $c $a", "The $a of the $b, and of the $c"),  # spaces beside the dots
        note("$b" + " " * 20 + "$c"),
        note("Où $b? Ωμέγα, мир 東京🌊", "Café $a"),  # 23 characters, and more bytes
        note("éèêë $b Ωμέγα $c мир 東京🌊", '"$a" \\n'),
    ),
    "malformed": (
        note("$b & $c"),
        note("$b&nbsp;$c"),
        "<xml>\n<title>$a</title>\n<text>$b\n</xml>\n",
        note("<![CDATA[$b</xml>$c]]>"),
        "<xml><title>$a</title><text>$b</text><a href=$c/></xml>\n",
        "<xml><text>$b</text></xml>\n",  # It is incomplete, but well-formed.
    ),
}

PAGES = {
    "records": (
        "  <page>\n    <title>$title</title>\n    <ns>0</ns>\n    <id>$id</id>\n    <revision>\n"
        "      <text>[[Sea]]\n\n[[X$a]]</text>\n    </revision>\n  </page>\n",
        page("The [[Sea]], [[Sea wall]], [[Seas]] and [[Zinc]].").rstrip(),
        page("[[Sea wall]] [[None]] [[1984]] [[Zinc]]"),
        page("[[Sea]] [[1984]] [[None]]"),
        page("No link, but [$a] and [http://example.org $b]."),
    ),
    "markup": (
        page_of('<revision><text xml:space="preserve" bytes="9">[[X$a]]</text></revision>'),
        page("[[X$a &amp; $b]] [[Caf&#233; $c]] [[Y&amp;amp;$a]]"),
        page("&lt;ref&gt;[[X$a]]&lt;/ref&gt; &lt;redirect /&gt; &lt;!-- [[X$b]] --&gt;"),
        page("<![CDATA[ <redirect/> [[X$a & $b]] ]]>"),
        page("<b>[[X$a]]</b> [[X$b<i>s</i>]] <!-- [[X$c]] -->"),
        page_of("<revision><comment>[[X$b]]</comment><text>[[X$a]]</text></revision>"),
        page("[[X$b]]", before="<revision><text>[[X$a]]</text></revision>"),
        page_of('<revision><text deleted="deleted" /></revision>'),
        page_of("<revision><comment>$a</comment></revision>"),
        page_of("<revision><text>[[X$a]]</text></revision>", namespace=4),
    ),
    "rules": (
        page("[[X$a|$b]] [[X$c|$a: $b]]"),
        page("[[X$a#$b]] [[X$c#$a:$b|$c]]"),
        page("[[X$a_$b]] [[_X$c__$a_]]"),
        page("[[ X$a  $b ]] [[X$b\n$c]] [[X$c\t\u00a0$a]]"),
        page("[[$a]] [[élan $b]] [[ß$c]] [[ _$b]]"),
        page("[[X$a $b]] [[X$a NATO]] [[X$a Nato]] [[i$c-Pod]]"),
        page("[[Category:$a]] [[:X$b]] [[X$a: $c]] [[X$c]]"),
        page("[[#$a]] [[]] [[ _ ]] [[|$b]] [[X$c]]"),
        page("[[File:$a.png|thumb|By [[X$b]]]]"),
        page("[[X$a]]\t\n[[X$b]]\r\n"),
        page("[[X$a [[X$b]] [[X$c"),
        page("[[X$a]] [[X$b]] [[X$a]]"),
        page("[[X$a $b]] [[x$a_$b]] [[X$a $b|$c]]"),
        page('[[$title]] [["$a", ($b\'s) 100%]] [[東京]]'),
    ),
    "skipped": (
        page("#REDIRECT [[X$a]]", before='<redirect title="X$a" />'),
        page("[[X$a]]", before="<redirect/>"),
        page("#WEITERLEITUNG [[X$a]]", before='\n<redirect title="X$a"></redirect>\n'),
        page("#REDIRECT [[X$a]] is how to write one."),
        page("[[X$a]] & [[X$b]]"),
        page("[[X$a]] <br> $b", before="<redirect/>"),
        page("<![CDATA[ [[X$a]] </page> ]]>"),
    ),
}

TOPICS = {"summary": NOTES, "links": PAGES}
PLAIN = {"summary": note("$b"), "links": page("[[X$a]]")}
# What Hadoop drops: all outside the records, and one whose first tag is not just the marker.
OUTSIDE = {
    "summary": (
        '<?xml version="1.0"?>\n<notes>\n<xml id="1"><title>None</title></xml>\n',
        "</notes>\n",
    ),
    "links": (
        '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/">\n',
        "</mediawiki>\n",
    ),
}


def topic(step: str, name: str, random: Random, round: int) -> Case:
    return Case({"input.xml": _records(step, TOPICS[step][name], random)})


def every_topic(step: str, random: Random, round: int) -> Case:
    templates = [template for topic in TOPICS[step].values() for template in topic]
    if step == "links":
        # One target is on nearly every page, twice, so its rows come from every split.
        templates = [text.replace("<text>", "<text>[[Hub]] [[Hub]] ") for text in templates]
    records = _records(step, templates, random)
    head, foot = OUTSIDE[step]
    return Case({"input.xml": [head + records[0], *records[1:-1], records[-1] + foot]})


def large(step: str, random: Random, scale: int) -> Case:
    """Several files, so that no mapper gets much, and the one reducer gets it all."""
    words = made_up_words(random, 18_000 * scale)
    if step == "summary":
        # A reducer may hold neither many titles nor the many rows of one.
        waves = "🌊" * 19
        untitled = [f"<xml><text>{word[-4:]}{waves}</text></xml>\n" for word in words[:4000]]
        texts = ["".join(untitled)] * 3 * scale + [
            "".join(note(group[0], " ".join(group * 25)) for group in batched(part, 6, strict=True))
            for part in batched(words[: 6000 * scale], 6000, strict=True)
        ]
        texts[-1] += note(f"{' '.join(words[:500])}\n" * 40, "Long")
    else:
        lists = (
            " ".join(f"[[{word} in the {word} of {word}]]" for word in group)
            for group in batched(words, 60, strict=True)
        )
        pages = _filled([page(f"[[Hub]] {links}") for links in lists], random)
        texts = list(map("".join, batched(pages, 300, strict=True)))
    return Case({f"input-{number}.xml": [text] for number, text in enumerate(texts)})


def _records(step: str, templates: Sequence[str], random: Random) -> list[str]:
    """A plain record comes first and last, so each hazard has one before it and one after."""
    shuffled = random.sample(templates, len(templates))
    return _filled([PLAIN[step], *shuffled, PLAIN[step]], random)


def _filled(templates: Iterable[str], random: Random) -> list[str]:
    words = made_up_words(random, 300)
    return [
        Blanks(template).substitute(
            dict(zip("abc", words[3 * (number % 100) :], strict=False)),
            title=f"Page {number + 1}",
            id=number + 1,
        )
        for number, template in enumerate(templates)
    ]
