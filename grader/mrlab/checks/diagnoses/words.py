"""The mapper's idea of a word is not the course's."""

import re
from collections.abc import Callable

from mrlab.checks.diagnoses import Evidence, diagnosis

type Change = Callable[[str], str]


def _lower(text: str) -> str:
    return text.lower()


def _no_digits(text: str) -> str:
    return re.sub(r"[\d_]", " ", text)


def _no_punctuation(text: str) -> str:
    return re.sub(r"[^\w \n]", " ", text)


def _ascii(text: str) -> str:
    return re.sub(r"(?![\x00-\x7f])[^\W\d]", lambda m: "qxz"[ord(m[0]) % 3], text.lower())


def _single_spaces(text: str) -> str:
    return " ".join(text.split()) + "\n" if text.strip() else text


def _no_blank_lines(text: str) -> str:
    return text if text.strip() else ""


def _tidy(text: str) -> str:
    return _no_blank_lines(_single_spaces(_ascii(_no_digits(_no_punctuation(_lower(text))))))


def _cured_by(e: Evidence, change: Change) -> bool:
    """Whether this change to the smallest input cures it, and tidy text cures the whole."""
    case = e.smallest.trial.case
    changed = case.rewritten(change)
    return (
        e.subject.reads_words
        and not e.hazards  # other text is also cut and partitioned otherwise
        and changed.texts != case.texts
        and e.passes_on(e.found.trial.case.rewritten(_tidy))
        and e.passes(case=changed)
    )


def _mapper(e: Evidence, says: str, change: Change) -> str | bool:
    return _cured_by(e, change) and f"{e.subject.steps[0].mapper} {says}"


@diagnosis("A word counts once for each line.", "What does a set do with a word that comes twice?")
def repeats_dropped(e: Evidence) -> object:
    """A `set` or a `dict` of a line's words forgets how often each came."""

    def once_each(line: str) -> str:
        return " ".join(dict.fromkeys(_no_digits(_no_punctuation(line.lower())).split())) + "\n"

    if not e.subject.reads_words or not e.found.difference:
        return False
    rows = e.subject.expected(e.found.trial.case.rewritten(once_each))
    says = (
        f"{e.subject.steps[0].mapper} counts a word once for each line, however often it is there."
    )
    return not e.subject.layout.compare(rows, e.found.actual) and says


@diagnosis("{script} trips over a blank line.", "What should a line with no words give?")
def blank_line(e: Evidence) -> object:
    """Real text has empty lines. `"".split(" ")` is `[""]`, which is one empty word, and
    `line.split()[0]` fails."""
    return _mapper(e, "trips over a blank line.", _no_blank_lines)


@diagnosis("Capitals are kept.", "Are The and the one word or two?")
def case_kept(e: Evidence) -> object:
    """The course lower-cases text with `str.lower()` before it looks for words."""
    return _mapper(e, "does not treat capitals as the lab asks.", _lower)


@diagnosis("Text is folded, not lower-cased.", "What does casefold() make of ß? And lower()?")
def case_folded(e: Evidence) -> object:
    """`str.casefold()` also respells some letters, so `Straße` becomes `strasse`. The course uses
    `str.lower()`."""
    if not e.subject.reads_words or not e.found.difference:
        return False
    rows = e.subject.expected(e.found.trial.case.rewritten(str.casefold))
    says = f"{e.subject.steps[0].mapper} respells some letters when it lower-cases them."
    return not e.subject.layout.compare(rows, e.found.actual) and says


@diagnosis("Only a to z count as letters.", "Is é a letter? Is я?")
def letters_beyond_ascii(e: Evidence) -> object:
    """`[a-z]` and `string.ascii_letters` cut `café` to `caf`, and lose Greek, Russian and Chinese
    altogether."""
    return _mapper(e, "is right only for the letters a to z.", _ascii)


@diagnosis("Digits count as letters.", r"What does \w match, besides letters?")
def digits_in_words(e: Evidence) -> object:
    """A word is a run of letters. `\\w+` also takes digits and `_`, so `_very_` and `1813` become
    words."""
    says = "does not end a word at a digit or an underscore."
    return _mapper(e, says, lambda text: _single_spaces(_no_digits(text)))


@diagnosis("Punctuation is kept.", "A word is a run of letters. What ends it?")
def punctuation_kept(e: Evidence) -> object:
    """`line.split()` leaves `cat,` and `cat` as two words, and deleting punctuation joins `don't`
    into `dont`. In this course any character that is not a letter ends a word."""
    says = "does not end a word at every punctuation mark."
    return _mapper(e, says, lambda text: _single_spaces(_no_punctuation(text)))


@diagnosis("White space is mishandled.", "How does split(' ') differ from split()?")
def empty_words(e: Evidence) -> object:
    """Cutting at each single space or separator leaves empty strings, at the ends of a line and
    between two separators."""
    if any(row[:1] == ("",) for row in e.smallest.written) and e.subject.reads_words:
        rows = [row for row in e.found.actual if row[0]]
        if not e.subject.layout.compare(e.found.expected, rows):
            return f"{e.subject.steps[0].mapper} takes the empty string for a word."
    return _mapper(e, "mishandles white space.", _single_spaces)
