"""What ends a task early."""

from mrlab.engines.base import TaskFailure


class FrameworkError(Exception):
    """Hadoop's own code would throw here, and so fail the task."""


class TaskFailedError(Exception):
    def __init__(self, failure: TaskFailure) -> None:
        self.failure = failure


class AbandonedError(Exception):
    """An earlier task has failed, or the user has pressed Ctrl-C."""
