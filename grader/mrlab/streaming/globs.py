"""Hadoop's patterns for paths: `*`, `?`, `[a-z]`, `[^a]`, `{a,b}`, and `\\` to escape one."""

import re
from itertools import pairwise

MOST_ALTERNATIVES = 10_000


def escape(path: str) -> str:
    """A pattern that matches this path alone."""
    return re.sub(r"[*?\[\]{}\\]", r"\\\g<0>", path).replace(",", r"{\,}")


def split_commas(text: str) -> list[str]:
    """The paths of one `-input`. A comma inside braces belongs to its pattern."""
    paths, depth, inside = [""], 0, False
    for character in text:
        depth += {"{": 1, "}": -1}.get(character, 0)
        inside = character == "{" or (inside and not (character == "}" and depth == 0))
        if character == "," and not inside:
            paths.append("")
        else:
            paths[-1] += character
    return paths


def alternatives(pattern: str) -> list[str]:
    """Multiplies out the braces that hold a `/`, so that each part of a path can match alone."""
    done, waiting = [], [pattern]
    while waiting:
        pattern = waiting.pop()
        depth, cuts = 0, []
        for token in re.finditer(r"\\.|[{},]", pattern):
            depth += token[0] == "{"
            if depth == 1 and len(token[0]) == 1:
                cuts.append(token.start())
            depth -= token[0] == "}" and depth > 0
            if cuts and not depth:
                if "/" in pattern[cuts[0] : cuts[-1]]:
                    before, after = pattern[: cuts[0]], pattern[cuts[-1] + 1 :]
                    options = [pattern[a + 1 : b] for a, b in pairwise(cuts)]
                    waiting += [before + option + after for option in reversed(options)]
                    break
                cuts = []
        else:
            done.append(pattern)
        if len(done) > MOST_ALTERNATIVES:
            raise ValueError(f"it has more than {MOST_ALTERNATIVES} alternatives")
    return done


def literal(part: str) -> str | None:
    """The one name that this part of a path stands for, or None if it has a wildcard."""
    if re.search(r"[*?\[{]", re.sub(r"\\.", "", part)):
        return None
    return re.sub(r"\\(.)", r"\1", part)


def compile_part(part: str) -> re.Pattern[str]:
    """Raises ValueError if a bracket or a brace stays open."""
    pieces, depth = [], 0
    for token in re.findall(r"\\.|\[(?:\\.|[^\]])+\]|\*+|.", part, re.DOTALL):
        if token.startswith("[") and len(token) > 1:
            pieces.append(re.sub(r"^\[!", "[^", token))
        elif token == "{" or (depth and token in ",}"):
            depth += {"{": 1, ",": 0, "}": -1}[token]
            pieces.append({"{": "(?:", ",": "|", "}": ")"}[token])
        else:
            pieces.append({"*": ".*", "?": ".", "[": "["}.get(token[0]) or re.escape(token[-1]))
    try:
        return re.compile("".join(pieces), re.DOTALL)
    except re.error:
        raise ValueError("a bracket or a brace in it is not closed rightly") from None
