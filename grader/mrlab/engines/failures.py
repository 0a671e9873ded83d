"""A failed task in plain words."""

from mrlab.engines.base import Cause, TaskFailure

LINES_SHOWN = 30

WHAT_HAPPENED: dict[Cause, str] = {
    "exit": "ended with status {status}",
    "not-started": "could not be started. Is the program shipped with -files, or on PATH?",
    "stopped-reading": "ended before it had read all its input, which fails a task on Hadoop",
    "cpu": "used up its CPU time. Look for a loop that never ends",
    "stalled": "waited too long without reading or writing anything",
    "memory": "used up its memory. Look for a list or dict that keeps growing",
    "output": "wrote more than it may. Look for a loop that never ends",
    "disk": "wrote a file that is too large, or the disk is full",
    "processes": "started too many processes",
    "leftover": "ended, but left a child process running",
    "framework": "was stopped by Hadoop's own rules",
}


def describe_failure(failure: TaskFailure) -> str:
    """One sentence, then the end of the script's own stderr. That is the user's text, as it is."""
    script = f"The {failure.role} ({failure.command})" if failure.command else f"The {failure.role}"
    happened = WHAT_HAPPENED[failure.cause].format(status=failure.status)
    sentence = f"{script} of task {failure.task} {happened}" + "." * (not happened.endswith("?"))
    lines = failure.stderr.rstrip().splitlines()
    return "\n".join([sentence, *["[...]"] * (len(lines) > LINES_SHOWN), *lines[-LINES_SHOWN:]])
