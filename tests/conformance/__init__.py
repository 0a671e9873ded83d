"""Jobs whose results on real Hadoop are on record. `python -m conformance.record` renews them."""
