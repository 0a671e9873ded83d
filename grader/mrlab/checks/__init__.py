"""The autograder. A lab's own files need only these names, and `diagnoses`."""

from mrlab.checks.case import Case, as_records
from mrlab.checks.marks import check

__all__ = ["Case", "as_records", "check"]
