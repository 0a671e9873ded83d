"""Formulas become MathML when the site is built, so a page needs no script or font for them."""

from latex2mathml.converter import convert


def render(source: str, *_: object, **__: object) -> str:
    """The formatter of `math` fences."""
    return f'<div class="formula">{convert(source, display="block")}</div>'
