"""What runs inside a task. It is shipped with each job, and needs the standard library alone."""
