"""A script runs away, or is right only while its input is small."""

from mrlab.checks.diagnoses import Evidence, diagnosis


def _ended_for(e: Evidence, *causes: str) -> bool:
    return bool(e.smallest.failure and e.smallest.failure.cause in causes)


def _hoards(e: Evidence) -> bool:
    """Where taking memory is slow, the CPU limit ends such a script before the memory limit."""
    run = e.smallest.failed_run
    return bool(_ended_for(e, "cpu") and run and run.outcome.peak_memory > 100 << 20)


@diagnosis(
    "{script} is too slow on a large input, and was stopped.",
    "Does the work for one line grow with the number of lines before it?",
)
def too_slow(e: Evidence) -> bool:
    """The script ends on a few lines, but used up its CPU time on many. `list.count`, `in` on a
    list, and sorting inside the loop all go through everything again for each line."""
    return _ended_for(e, "cpu") and e.smallest.trial.large


@diagnosis(
    "{script} never ends, and was stopped.",
    "Which loop has no way out? At the end of the input, readline() returns '' again and again.",
)
def endless_loop(e: Evidence) -> bool:
    """The script used seconds of CPU time on a few lines. Where it could, the traceback shows the
    line that it was on."""
    return _ended_for(e, "cpu") and not _hoards(e)


@diagnosis(
    "{script} waits for something that never comes, and was stopped.",
    "A task should read, compute and write. What is it waiting for?",
)
def waits_for_ever(e: Evidence) -> bool:
    """The script neither computed nor ended for seconds: it sleeps, or waits for a lock, a child
    or the network."""
    return _ended_for(e, "stalled")


@diagnosis(
    "{script} writes without end, and was stopped.",
    "Which loop prints without reading any further?",
)
def endless_output(e: Evidence) -> bool:
    """The script wrote far more than its input could call for, to its output, its error stream or
    a file."""
    return _ended_for(e, "output", "disk")


@diagnosis(
    "{script} takes more and more memory, and was stopped.",
    "Which list, dict or string only ever grows?",
)
def runaway_memory(e: Evidence) -> bool:
    """The script asked for hundreds of megabytes. On a cluster, YARN ends such a task with no
    traceback at all."""
    return _ended_for(e, "memory") or _hoards(e) or e.smallest.error.startswith("MemoryError")


@diagnosis(
    "{script} starts processes that it does not wait for.",
    "Hadoop runs your tasks in parallel for you. Does the script need a second process at all?",
)
def leftover_process(e: Evidence) -> bool:
    """A child process outlived the script and kept its output open, or there were too many of
    them. Hadoop would wait for it."""
    return _ended_for(e, "leftover", "processes")


@diagnosis(
    "{script} ends before it has read all its input, which fails the task on Hadoop.",
    "It may stop writing when it has enough. May it stop reading?",
)
def stops_reading(e: Evidence) -> bool:
    """Hadoop writes a task's input into a buffer of 128 KiB. A script that leaves early, with
    `break` or `sys.exit`, passes while its input fits there, and gets `Broken pipe` on more."""
    return _ended_for(e, "stopped-reading")


@diagnosis(
    "The memory of {script} grows with its input.",
    "Rows arrive sorted. Which list, dict or read() holds more of them than you need?",
)
def reducer_memory(_: Evidence) -> bool:
    """The reducer keeps all its input, or all values of one key, in a list or a dict. That works
    on a book and fails on a library. Hadoop sorts so that a reducer can finish one key, write it
    and forget it."""
    return False  # told by measuring


@diagnosis(
    "With {script}, the job still shuffles too many records.",
    "A combiner gets one mapper's rows, sorted. Which of them could travel as one?",
)
def shuffle_too_large(_: Evidence) -> bool:
    """The counter `Reduce input records` shows how many rows crossed the network. A combiner that
    passes its rows on unmerged saves nothing."""
    return False  # told by measuring
