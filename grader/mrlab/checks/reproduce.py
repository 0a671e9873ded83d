"""The command that shows a failure again, typed in the student's folder."""

import shlex

from mrlab.checks.recording import ScriptRun
from mrlab.checks.subject import Subject
from mrlab.checks.trial import Verdict

MAX_LENGTH = 2_000
ESCAPES = {"\\": "\\\\", "\t": "\\t", "\n": "\\n"}


def command_for(subject: Subject, verdict: Verdict) -> str:
    """A shell pipe where one behaves as the job did, or else `mrlab replay`."""
    if verdict.trial.large:
        return check_command(subject)
    # `replay` runs whole jobs, whose input is a mapper's.
    can_replay = subject.alone in (None, "mapper")
    command = _pipe(subject, verdict) or (can_replay and _replay(subject, verdict))
    return command if command and len(command) <= MAX_LENGTH else check_command(subject)


def check_command(subject: Subject) -> str:
    step = "chain" if subject.chained else subject.step.name
    return shlex.join(["mrlab", "check", subject.lab.name, ".", "--step", step])


def escape(text: str) -> str:
    """As `printf` and `mrlab replay` read it."""
    return "".join(
        ESCAPES.get(char)
        or (char if char.isprintable() else "".join(f"\\{byte:03o}" for byte in char.encode()))
        for char in text
    )


def _pipe(subject: Subject, verdict: Verdict) -> str | None:
    scripts = [run for run in verdict.runs if run.script.endswith(".py")]
    if run := verdict.failed_run:
        # Other causes need mrlab's limits, or would not show in a shell with all its packages.
        cause = run.outcome.cause
        in_shell = (cause in ("cpu", "stalled") and run.outcome.peak_memory < 50 << 20) or (
            run.outcome.status and not cause
        )
        lacks_something = verdict.error.startswith(("ModuleNotFound", "FileNotFound", "Memory"))
        lacks_something |= b"environ" in run.outcome.stderr
        return _start(subject, run) if in_shell and not lacks_something else None
    if subject.alone and scripts:
        return _start(subject, scripts[0])
    if subject.chained or verdict.trial.hazards or verdict.wrong_counters:
        return None
    match scripts:
        case [mapper] if not subject.step.reducer:
            return _start(subject, mapper)
        case [mapper, reducer] if _as_sort_would(mapper.stdout) == reducer.stdin:
            return f"{_start(subject, mapper)} | LC_ALL=C sort | {_script(subject, reducer)}"
    return None


def _as_sort_would(output: bytes) -> bytes | None:
    return b"".join(line + b"\n" for line in sorted(output.splitlines())) or None


def _start(subject: Subject, run: ScriptRun) -> str:
    text = escape(run.stdin.decode(errors="replace")).replace("%", "%%")
    dashes = "-- " if text.startswith("-") else ""
    return f"printf {dashes}{_quote(text)} | {_script(subject, run)}"


def _script(subject: Subject, run: ScriptRun) -> str:
    env = run.launch.env
    names = [name for step in subject.steps for name in step.parameters if name in env]
    settings = {name: env[name] for name in names}
    if subject.lab.named_inputs and subject.steps[0].source == "input" and run.role == "mapper":
        path = "hdfs://localhost:9000/input/" + env["mapreduce_map_input_file"].rpartition("/")[2]
        settings |= dict.fromkeys(["mapreduce_map_input_file", "map_input_file"], path)
    words = [f"{name}={shlex.quote(value)}" for name, value in settings.items()]
    return " ".join([*words, "python3", shlex.quote(run.script)])


def _replay(subject: Subject, verdict: Verdict) -> str:
    trial = verdict.trial
    words = ["mrlab", "replay", shlex.quote(subject.lab.name), subject.step.name]
    words += ["--chained"] * subject.chained
    for name, text in trial.case.texts.items():
        words += ["--file", _quote(escape(f"{name}={text}"))]
    for name, number in subject.parameters(trial.case).items():
        words += ["--set", f"{name}={number}"]
    for name, value in (trial.hazards | {"seed": trial.seed}).items():
        words += [f"--{name.replace('_', '-')}", *([] if value is True else [str(value)])]
    return " ".join(words)


def _quote(text: str) -> str:
    return "'" + text.replace("'", "'\\''") + "'"
