"""Python values as JSON that keeps their types.

Text, numbers, None and lists are plain JSON. Any other value is an object whose one name is its
type: `{"tuple":["a",1]}`. Unlike a pickle, reading it runs no code.
"""

import json
from binascii import a2b_base64, b2a_base64
from collections import Counter
from collections.abc import Callable
from datetime import date
from json.encoder import encode_basestring as quote
from typing import Any

from mrlab.errors import MrlabError

DEEPEST = 100
HUGE = 10**600  # Python may refuse to read more digits than this has
FLOAT_NAMES = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}

BUILDERS: dict[str, Callable[[Any], object]] = {
    "tuple": tuple,
    "dict": dict,
    "Counter": lambda items: Counter(dict(items)),
    "set": set,
    "frozenset": frozenset,
    "bytes": a2b_base64,
    "date": date.fromisoformat,
    "int": lambda digits: int(digits, 16),
}


def encode(value: Any, depth: int = 0) -> str:
    """One line with no tab. A subclass is refused, since it would come back as its base class."""
    kind = type(value)
    if kind is str:
        return quote(value)
    if kind is int:
        return repr(value) if abs(value) < HUGE else f'{{"int":"{value:x}"}}'
    if value is None:
        return "null"
    if kind is float:
        return FLOAT_NAMES.get(text := repr(value), text)
    if kind is bool:
        return "true" if value else "false"
    if kind is bytes:
        return f'{{"bytes":"{b2a_base64(value, newline=False).decode()}"}}'
    if kind is date:
        return f'{{"date":"{value}"}}'
    if (depth := depth + 1) > DEEPEST:
        raise MrlabError(f"A key or value holds itself, or is nested over {DEEPEST} levels deep.")
    if kind is tuple or kind is list or kind is set or kind is frozenset:
        items = [quote(item) if type(item) is str else encode(item, depth) for item in value]
    elif kind is dict or kind is Counter:
        items = [f"[{encode(key, depth)},{encode(item, depth)}]" for key, item in value.items()]
    else:
        name = f"{kind.__module__}.{kind.__name__}".removeprefix("builtins.")
        raise MrlabError(
            f"Cannot store the type {name}, as in {value!r:.80}. Keys and values are made of str, "
            "bytes, int, float, bool, None, date, tuple, list, set, frozenset, dict and Counter. "
            "Convert it to one of those, as with list(x), tuple(x), dict(x) or int(x)."
        )
    return f"[{','.join(items)}]" if kind is list else f'{{"{kind.__name__}":[{",".join(items)}]}}'


def _build(tagged: dict[str, Any]) -> object:
    [(kind, content)] = tagged.items()
    if kind not in BUILDERS:
        raise ValueError(f"unknown type {kind!r}")
    return BUILDERS[kind](content)


decode: Callable[[str], Any] = json.JSONDecoder(object_hook=_build).decode
