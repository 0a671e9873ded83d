"""MapReduce jobs as Python functions."""
