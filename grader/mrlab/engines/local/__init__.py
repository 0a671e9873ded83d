"""The embedded engine, one module per stage."""
