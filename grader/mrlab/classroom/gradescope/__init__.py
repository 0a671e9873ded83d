"""A Gradescope autograder: `archive` writes the zip, and `autograder` runs inside it."""
