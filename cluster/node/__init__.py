"""What runs inside a node's container, beside Hadoop. It needs only the standard library."""
