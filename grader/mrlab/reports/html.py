"""A Result as one self-contained page."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from mrlab.reports.visible import exhibit_lines
from mrlab.results import Result


def environment() -> Environment:
    """For every page of ours. All that it prints is escaped."""
    pages = Environment(
        loader=PackageLoader("mrlab.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters["points"] = lambda number: f"{round(number, 2):g}"
    pages.globals["exhibit_lines"] = exhibit_lines
    return pages


def render(result: Result, template: str = "report.html", **more: Any) -> str:
    """Another template may extend report.html, and fill its blocks `above` and `below`."""
    return environment().get_template(template).render(result=result, **more)
