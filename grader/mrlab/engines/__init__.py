"""Engines run a Job: on this machine, on the Compose cluster, or on any Hadoop."""
