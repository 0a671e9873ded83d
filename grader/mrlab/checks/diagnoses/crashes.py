"""What is left to say when a script fails, or writes nothing, and no deeper cause was found."""

import re

from mrlab.checks.diagnoses import Evidence, diagnosis


@diagnosis(
    "{script} asks for an environment variable that is not set.",
    "Names are case-sensitive, Hadoop's have _ for each dot, and some are for mappers alone.",
)
def variable_missing(e: Evidence) -> bool:
    """A task has none of your shell's variables. It has the step's parameters, and Hadoop's
    properties with each dot made an underscore."""
    failure = e.smallest.failure
    return bool(
        failure and e.smallest.error.startswith("KeyError") and "environ[" in failure.stderr
    )


@diagnosis(
    "{script} runs its input as Python code, and fails on it.",
    "Data is not code. Which function turns text into a number, and does nothing else?",
)
def eval_on_input(e: Evidence) -> bool:
    """`eval` runs whatever the data says, so anybody who can write a line of your input can run a
    program on the cluster. Use `int`, `float` or `split`."""
    failure = e.smallest.failure
    return bool(failure and "eval(" in failure.stderr and 'File "<string>"' in failure.stderr)


@diagnosis("{script} crashes.", "The traceback's last line says what went wrong, and above, where.")
def python_exception(e: Evidence) -> object:
    """The script raised an exception. Hadoop reports that only as `subprocess failed with code 1`,
    and leaves the traceback in the task's log; mrlab fetches it for you."""
    failure = e.smallest.failure
    if not failure or "Traceback (most recent call last)" not in failure.stderr:
        return False
    kind = re.match(r"[\w.]+(?=:|$)", e.smallest.error)
    return f"{e.script} crashes with {kind[0]}." if kind else True


@diagnosis("{script} ends with a status other than 0.", "To Hadoop, any other status is a failure.")
def exit_status(e: Evidence) -> object:
    """`sys.exit(1)`, or `sys.exit` with a message, fails the task, whatever it has written."""
    failure = e.smallest.failure
    return failure and failure.cause == "exit" and f"{e.script} ends with status {failure.status}."


@diagnosis("{script} writes nothing.", "Does it read sys.stdin and print? Is its main() called?")
def no_output(e: Evidence) -> object:
    """The script ended well, but printed no line. A function that is never called, a `return` or
    `yield` in place of `print`, and output to a file or to `sys.stderr` all look like this."""
    for role in ("mapper", "reducer"):
        runs = e.found.by(role)
        if e.found.expected and runs and not any(run.stdout for run in runs):
            return not _writes_on_other_input(e, runs[0].script) and (
                f"{runs[0].script} writes nothing."
            )
    return False


def _writes_on_other_input(e: Evidence, script: str) -> bool:
    return any(run.script == script and run.stdout for run in e.bench.history.values())
