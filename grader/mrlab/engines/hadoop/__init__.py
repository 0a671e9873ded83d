"""Real Hadoop. `--on cluster` and `--on hadoop` differ only in their Client."""
