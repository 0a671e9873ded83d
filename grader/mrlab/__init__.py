"""Learn and teach Hadoop Streaming in Python."""
