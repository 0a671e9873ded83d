"""Courses, labs, data sets and workspaces."""
