"""A script is missing, or cannot get going."""

import re
import sys

from mrlab.checks.diagnoses import Evidence, diagnosis

PYTHON_2 = re.compile(
    r"Missing parentheses in call to '(print|exec)'|Did you mean \"print\("
    r"|no attribute '(iteritems|iterkeys|itervalues|has_key|maxint|setdefaultencoding)'"
    r"|name '(xrange|raw_input|unicode|basestring|long|reload|cmp)' is not defined"
    r"|'str' object has no attribute 'decode'"
)


@diagnosis("There is no {script}.", "Names must match exactly, capitals too.")
def script_missing(_: Evidence) -> bool:
    """A script that the step needs is not in the folder. Look for a capital letter, a hidden
    `.txt` at the end, or a copy such as `mapper (1).py`. `mrlab reset` brings a starter back."""
    return False  # told before any job runs


@diagnosis("The options are not valid.", "Write them as you would after `mapred streaming`.")
def bad_args(_: Evidence) -> bool:
    """A step's `.args` file cannot be read, or sets an option that the lab owns. It may set key
    fields, separators, the partitioner, the comparator and a combiner. A value with a space in it
    needs quotes, as in a shell."""
    return False  # told before any job runs


@diagnosis("{script} is still the starter.", "Fill in its TODOs. `mrlab hint` helps.")
def starter_untouched(e: Evidence) -> str | None:
    """The script is as `mrlab init` wrote it. If you did edit it, save it, and make sure that you
    are checking the folder that you edit."""
    for script in e.subject.scripts:
        starter = e.subject.lab.starter / script
        text = starter.read_text("utf-8") if starter.is_file() else ""
        if "TODO" in text and text.split() == e.source(script).split():
            return f"{script} is still the starter."
    return None


@diagnosis("{script} is not saved as UTF-8, so Python cannot read it.", "Save it as UTF-8.")
def script_encoding(e: Evidence) -> object:
    """Python reads source code as UTF-8. PowerShell's `>` and some editors write UTF-16 or a
    Windows code page instead."""
    return re.match(r"SyntaxError: .*(Non-UTF-8|null bytes|'utf-8' codec)", e.smallest.error)


@diagnosis(
    "{script} is written for Python 2.",
    "Many tutorials are that old. Look up what Python 3 has in that place.",
)
def python_2(e: Evidence) -> object:
    """`print x`, `iteritems`, `has_key` and `xrange` are gone from Python 3, where text also needs
    no `decode`. The traceback shows the line."""
    return PYTHON_2.search(e.smallest.error)


@diagnosis("Python cannot read {script}.", "Look at the line that it names, and the one before.")
def syntax_error(e: Evidence) -> object:
    """The script is not valid Python, so none of it ran. Hadoop would say only
    `subprocess failed with code 1`."""
    failure = e.smallest.failure
    in_source = bool(failure and 'File "<string>"' not in failure.stderr)
    kinds = ("SyntaxError", "IndentationError", "TabError")
    if not failure or not in_source or not e.smallest.error.startswith(kinds):
        return False
    # The last file of the traceback may be a module that the script imports.
    files = [e.script, *re.findall(r'File "(?:[^"]*/)?(\w+\.py)"', failure.stderr)]
    return f"Python cannot read {files[-1]}."


@diagnosis(
    "{script} imports a module that a task does not have.",
    "A task has the standard library and the .py files beside your script, and nothing else.",
)
def module_missing(e: Evidence) -> bool:
    """What you installed with pip is on your machine, not on the workers. Your own modules travel
    with the job if they lie beside the scripts, and not in a folder below."""
    missing = re.match(r"ModuleNotFoundError: No module named '(\w+)", e.smallest.error)
    return bool(missing and missing[1] not in sys.stdlib_module_names)


@diagnosis(
    "{script} opens a file that is not in the task's folder.",
    "A task runs on a worker, far from your files. Where does its input come from?",
)
def opens_a_file(e: Evidence) -> bool:
    """Hadoop feeds a script through standard input. It gives no file name as an argument, and the
    data lies in HDFS, where `open` cannot reach it."""
    failure = e.smallest.failure
    no_argument = (
        failure and e.smallest.error.startswith("IndexError") and "argv[" in failure.stderr
    )
    return bool(no_argument) or e.smallest.error.startswith("FileNotFoundError")


@diagnosis(
    "{script} starts a debugger, which reads your data as its commands.",
    "A task has no keyboard. Debug by printing to sys.stderr.",
)
def debugger_left_in(e: Evidence) -> bool:
    """`breakpoint()` and `pdb` read standard input and write standard output, which in a task are
    the data."""
    return any(b"(Pdb)" in run.stdout for run in e.smallest.runs)


@diagnosis(
    "{script} calls input() after the data has ended.",
    "How many lines will a task get? Loop over sys.stdin instead.",
)
def input_call(e: Evidence) -> bool:
    """`input()` takes one line of the data, prints its prompt into the output, and raises
    `EOFError` at the end."""
    return e.smallest.error.startswith("EOFError")
