"""What every worker would import, imported once in the process that they are forked from."""

import gc
from importlib import import_module

for module in ("mrlab.classroom.workers", "mrlab.checks.diagnoses", "mrlab.checks.findings"):
    import_module(module)
gc.freeze()  # keeps these pages shared
