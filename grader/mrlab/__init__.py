"""Learn and teach Hadoop Streaming in Python."""

__version__ = "0.1.0"
