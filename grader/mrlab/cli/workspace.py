"""`init`, `hint`, `solution`, `reset` and `pack`."""

import shlex
import sys
from pathlib import Path
lazy import tempfile
lazy import zipfile

import click

from mrlab.cli import options
from mrlab.cli.options import PATH, lab_and_folder
lazy from mrlab.checks.next_lab import first_unfinished
lazy from mrlab.checks.session import check_lab
lazy from mrlab.course import packing
lazy from mrlab.course.course import current_course
lazy from mrlab.course.hints import take_hint
lazy from mrlab.course.lab import ANSWERS
lazy from mrlab.course.step import CHAIN
lazy from mrlab.course.workspace import (
    init_workspace,
    lab_here,
    reset_file,
    scripts_folder,
    solution_folder,
)
lazy from mrlab.files import draft_of, free_name, refuse_existing
lazy from mrlab.reports.terminal import console, describe, render


@click.command()
@click.argument("folder", metavar="DIR", type=PATH)
def init(folder: Path) -> None:
    """Write a workspace: a folder per lab, with the starters."""
    course = current_course()
    delivery = init_workspace(course, folder)
    added, kept = len(delivery.added), len(delivery.kept)
    print(f"Wrote {added} files into {folder}" + f", and kept {kept}" * bool(kept))
    print(f"Next:  cd {shlex.quote(str(folder / course.labs[0].name))} && mrlab check")


@click.command()
@options.maybe_lab_name
@options.scripts
def hint(name: str | None, folder: Path | None) -> None:
    """Show the next hint for the first step that fails."""
    course, result = current_course(), None
    lab, folder = lab_and_folder(course, name, folder) if name else (lab_here(course), None)
    if not lab:
        lab, result = first_unfinished(course)
    scripts = scripts_folder(lab, folder)
    result = result or check_lab(lab, scripts, course=course)
    if not (failure := result.first_failure):
        console().print(render(result) if result.has_error else f"All of {lab.name} passes.")
        sys.exit(2 * result.has_error)
    console().print(describe(failure, brief=True))
    if failure.step == CHAIN or not (step := lab.step(failure.step)).hints:
        print(failure.nudge or "This step has no hints. `mrlab check` shows the failing input.")
        return
    hints = take_hint(step, scripts, has_begun=result.steps[step.name][0].status == "passed")
    for number, text in enumerate(hints, 1):
        style = "" if number == len(hints) else "dim"
        console().print(f"\nHint {number} of {len(step.hints)}: {text.strip()}", style=style)
    if hints == step.hints and lab.solution:
        print(f"\nThat was the last hint. The model answer: mrlab solution {lab.name} {step.name}")


@click.command()
@options.lab_name
@click.argument("step")
def solution(name: str, step: str) -> None:
    """Print the model answer to a step."""
    lab = current_course().lab(name)
    folder, chosen = solution_folder(lab), lab.step(step)
    helpers = [path.name for path in sorted(folder.glob("*.py")) if path.name not in lab.files]
    texts = {
        file: (folder / file).read_text("utf-8")
        for file in (*chosen.scripts, chosen.args_file, *helpers)
        if (folder / file).is_file()
    }
    for file, text in texts.items():
        if file not in helpers or any(
            Path(file).stem in texts.get(s, "") for s in (*chosen.scripts, chosen.args_file)
        ):
            console().print(f"# ── {file} ──", style="bold")
            print(text)


@click.command()
@options.lab_name
@click.argument("file")
@options.scripts
def reset(name: str, file: str, folder: Path | None) -> None:
    """Put a starter back, and keep the old file."""
    lab, folder = lab_and_folder(current_course(), name, folder)
    kept = reset_file(lab, scripts_folder(lab, folder), Path(file).name)
    print(f"{file} is the starter again." + (f" Yours is kept as {kept.name}." if kept else ""))


@click.command()
@options.lab_name
@options.scripts
@click.option("--out", type=PATH, metavar="ZIP", help="By default LAB.zip, here.")
def pack(name: str, folder: Path | None, out: Path | None) -> None:
    """Make the one zip to hand in, and print its own score."""
    course = current_course()
    lab, folder = lab_and_folder(course, name, folder)
    target, earlier = out or Path(f"{lab.name}.zip"), None
    if out:
        refuse_existing(out)
    with draft_of(target) as draft, tempfile.TemporaryDirectory() as unpacked:
        packed, missing = packing.pack(course, lab, scripts_folder(lab, folder), draft)
        with zipfile.ZipFile(draft) as archive:
            archive.extractall(unpacked)
        result = check_lab(lab, Path(unpacked), course=course)
        unanswered = ANSWERS in packed and packing.is_unanswered(
            Path(unpacked, ANSWERS).read_bytes(), lab.blank_answers.read_bytes()
        )
        if target.exists():  # The plain name must be the newest, or an old zip gets handed in.
            earlier = target.rename(free_name(target.with_stem(f"{lab.name}-earlier")))
    console().print(render(result))
    if earlier:
        print(f"The zip that you packed before is kept as {earlier}.")
    print(f"Packed: {', '.join(packed) or 'nothing'}")
    if missing:
        console().print(f"Missing: {', '.join(missing)}", style="bold red")
    if lab.written_points:
        worth = f"{ANSWERS} is worth {lab.written_points:g} more points, given by hand."
        told = f"{worth} You have written nothing in it." if unanswered else worth
        console().print(told, style="bold red" if unanswered else "")
    print(f"Hand in {target}, which scores {result.score:g}/{result.max_score:g}.")
    sys.exit(bool(missing) or unanswered or not result.passed)
