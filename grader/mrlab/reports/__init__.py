"""Renderers of results and runs."""
