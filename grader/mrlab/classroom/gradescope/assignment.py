"""What an autograder zip says about itself."""

from dataclasses import dataclass

ASSIGNMENT_FILE = "assignment.json"
COURSE_FOLDER = "course"


@dataclass(frozen=True, kw_only=True)
class Assignment:
    lab: str
    seed: int
    minutes: int  # after which Gradescope ends the run, and scores nothing
