"""Grading a class, and handing a course out."""
