"""A lab's page is its README, with the steps and points that the course gives it."""

import html
from collections.abc import Iterator
from urllib.parse import quote

from mrlab.course.course import Course
from mrlab.course.lab import ANSWERS, Lab
from mrlab.course.step import CHAIN
from mrlab.course.text import decode
from mrlab.errors import MrlabError
from mrlab.site.markdown import as_text, replace_in_prose, table

EDITOR_MARK = "<!-- editor -->"


def page_of(lab: Lab) -> str:
    return f"labs/{lab.name}/index.md"


def title_of(lab: Lab) -> str:
    number = lab.name.partition("-")[0]
    return f"{int(number)}. {lab.title}" if number.isdecimal() else lab.title


def overview(course: Course, page: str) -> str:
    """A table of the labs, for the page at this path of the site."""
    top = "../" * page.count("/")
    rows = [
        [
            f"[{as_text(title_of(lab))}]({top}{quote(page_of(lab))})",
            ", ".join(f"`{step.name}`" for step in lab.steps),
            f"{sum(step.minutes for step in lab.steps if step.name not in lab.optional)} min",
            f"{sum(lab.points.values()) + lab.written_points:g}",
        ]
        for lab in course.labs
    ]
    return table(["Lab", "Steps", "Time", "Points"], rows)


def tutorial(lab: Lab) -> str:
    readme = lab.folder / "README.md"
    if not readme.is_file():
        raise MrlabError(f"{readme} is missing. It is the lab's page on the site.")
    text = decode(readme.read_bytes()).replace("\r\n", "\n")
    text = replace_in_prose(r"<!-- step: (\w+) -->", lambda m: _status(lab, m[1]), text)
    placed = replace_in_prose(EDITOR_MARK, lambda _: _editor(lab), text)
    text = placed if placed != text else f"{text}\n\n{_editor(lab)}"

    # The table of steps goes between the introduction and the first section.
    steps = iter([table(["Step", "Task", "You write", "Time", "Points"], _steps(lab)) + "\n\n"])
    return replace_in_prose(r"(?m)^(?=## )", lambda _: next(steps, ""), text)


def _editor(lab: Lab) -> str:
    return (
        "## Try it in the page\n\n"
        f"Write the step `{lab.steps[0].name}` here, with nothing installed, and see what becomes "
        "of each record. Your code stays in this browser; to hand it in, copy it to your workspace."
        f'\n\n<div class="mrlab-editor" data-lab="{html.escape(lab.name)}"></div>\n'
    )


def _status(lab: Lab, name: str) -> str:
    if lab.step(name).name not in lab.points:
        return '!!! warning "This course leaves this step out"\n'
    if name in lab.optional:
        return '!!! note "This step is optional: it is checked, but carries no points"\n'
    return ""


def _steps(lab: Lab) -> Iterator[list[str]]:
    def points(name: str) -> str:
        return "optional" if name in lab.optional else f"{lab.points[name]:g}"

    written: set[str] = set()
    for step in lab.steps:
        args = [step.args_file] if (lab.starter / step.args_file).is_file() else []
        files = ", ".join(f"`{file}`" for file in (*step.scripts, *args) if file not in written)
        written.update(step.scripts)
        title, time = as_text(step.title), f"{step.minutes} min"
        yield [f"`{step.name}`", title, files, time, points(step.name)]
    if CHAIN in lab.points:
        yield [f"`{CHAIN}`", "All your steps, one after another", "", "", points(CHAIN)]
    if lab.written_points:
        yield ["", "Written answers", f"`{ANSWERS}`", "", f"{lab.written_points:g}"]
