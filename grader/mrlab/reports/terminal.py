"""A Result in the terminal."""

from rich.console import Console
from rich.text import Text

from mrlab.reports.visible import exhibit_lines, harmless
from mrlab.results import CheckResult, Exhibit, Result

MARKS = {
    "passed": ("✓", "green"),
    "failed": ("✗", "red"),
    "skipped": ("–", "dim"),
    "error": ("!", "yellow"),
}
WIDTH = 78
LABEL_WIDTH = 10


def console(*, stderr: bool = False) -> Console:
    """Prints text as it is: no markup in it is read, and no line is wrapped."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def render(result: Result) -> Text:
    course = f"{result.course} {result.course_version}"
    lines = [
        Text.assemble(
            (harmless(f"{result.lab}: {result.title}"), "bold"), (harmless(f"  ({course})"), "dim")
        )
    ]
    told: set[tuple[str, str | None]] = set()
    for check in result.checks:
        cause = (check.message, check.diagnosis)
        # Lead with the first cause: one that was told above is only named again.
        lines.append(describe(check, brief=bool(check.diagnosis) and cause in told))
        told.add(cause)
    lines += [Text(harmless(f"Note: {note}"), "yellow") for note in result.notes]
    if (first := result.first_failure) and first.diagnosis:
        more = f"\nMore: `mrlab explain {first.diagnosis}`, or the course site's page Diagnoses"
        lines.append(Text(more, "dim"))
    where = "" if result.engine == "local" else f", locally and on {result.engine}"
    score = f"\nScore: {result.score:g}/{result.max_score:g}{where}"
    lines.append(Text(score, "bold green" if result.passed else "bold"))
    return Text("\n").join(lines)


def describe(check: CheckResult, *, brief: bool = False) -> Text:
    mark, colour = MARKS[check.status]
    points = f"{round(check.score, 2):g}/{round(check.max_score, 2):g}" if check.max_score else ""
    title = harmless(f"{mark} {check.step}: {check.name}")
    lines = [Text(f"{title:<{WIDTH - len(points) - 1}} {points}".rstrip(), colour)]
    if check.message:
        message = Text(
            harmless(f"  {check.message}"), "dim" if check.status == "skipped" else "bold"
        )
        lines.append(
            message + Text(f"  [{check.diagnosis}]" if check.diagnosis else "", "dim not bold")
        )
    if not brief:
        width = max([LABEL_WIDTH, *(len(exhibit.label) for exhibit in check.exhibits)])
        lines += [_exhibit(exhibit, width) for exhibit in check.exhibits]
        lines += [Text(harmless(f"  {check.nudge}"))] * bool(check.nudge)
        if check.command:
            lines.append(Text.assemble("  Try it:  ", (harmless(check.command), "cyan")))
    return Text("\n").join(lines)


def _exhibit(exhibit: Exhibit, width: int) -> Text:
    lines = exhibit_lines(exhibit.label, exhibit.lines)
    in_a_row = "  ".join(lines)
    if len(in_a_row) < WIDTH - width - 5 and all("⇥" in x and " " not in x for x in lines):
        lines = [in_a_row]
    label = harmless(f"    {exhibit.label:<{width}} ")
    return Text.assemble((label, "dim"), ("\n" + " " * len(label)).join(lines))
