"""Hadoop Streaming as plain values. The site runs this package in a browser."""
