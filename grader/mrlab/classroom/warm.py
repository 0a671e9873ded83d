"""What every worker would import, imported once in the process that they are forked from."""

import gc
import pkgutil
from importlib import import_module

import mrlab.checks

checks = pkgutil.walk_packages(mrlab.checks.__path__, "mrlab.checks.")
for name in ("mrlab.classroom.workers", "mrlab.reports.terminal", *(c.name for c in checks)):
    import_module(name)
gc.freeze()  # keeps these pages shared
