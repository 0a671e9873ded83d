"""Starts, watches and ends the scripts' processes, with the standard library alone."""
