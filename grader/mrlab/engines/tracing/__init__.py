"""Builds a Trace while jobs run on the local engine, in memory that does not grow with them."""
