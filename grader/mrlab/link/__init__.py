"""MapReduce jobs as Python functions.

A job's functions may use `link.count`, so workers import this file too. They get only `task`,
and never touch the lazy names.
"""

from mrlab.link.task.counting import count
lazy from mrlab.link._connection import Connection, FinishedJob, connect
lazy from mrlab.link._failures import JobError
lazy from mrlab.link._text import read_text

__all__ = ["Connection", "FinishedJob", "JobError", "connect", "count", "read_text"]
