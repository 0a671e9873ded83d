"""A lab's first step as plain data, for a browser that cannot load `lab.toml` or `lab.py`."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from mrlab.checks.subject import of_step
from mrlab.course.lab import Lab
from mrlab.course.submission import is_shipped, plain_job
from mrlab.course.text import decode
from mrlab.editor.excerpts import excerpts


def exercise_of(lab: Lab) -> dict[str, Any]:
    """It holds the starters and the reference, and nothing of the solution."""
    step = lab.steps[0]
    subject = of_step(lab, step.name)
    sample = subject.sample()
    parameters = subject.parameters(sample)
    scripts = {script for other in lab.all_steps for script in other.scripts}
    helpers = sorted(p.name for p in lab.starter.glob("*.py") if is_shipped(p.name))
    names = [*step.scripts, *(name for name in helpers if name not in scripts)]
    names += [step.args_file] * (lab.starter / step.args_file).is_file()
    wanted = {"reference": {step.name, f"{step.name}_counters"}}
    return {
        "step": step.name,
        "code": {name: _starter(lab.starter / name) for name in names},
        "inputs": sample.texts or {"input.txt": ""},
        "job": asdict(plain_job(step, parameters)),
        "fixed_reducers": step.reducers if step.reducer else 0,
        "parameters": parameters,
        "counted": list(lab.counted(0)),
        "layout": asdict(subject.layout),
        "counters": step.counters,
        "modules": excerpts(
            lab.folder, wanted | ({"lab": {"accepts"}} if lab.hook("accepts") else {})
        ),
    }


def _starter(path: Path) -> str:
    data = path.read_bytes() if path.is_file() else b""
    return "\n".join(decode(data, str(path)).splitlines()) + "\n" if data else ""
