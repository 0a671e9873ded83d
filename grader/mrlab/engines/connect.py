"""Picks an engine by the name that `--on` takes."""

from typing import Literal

from mrlab.engines.base import Engine, Observer

EngineName = Literal["local", "cluster", "hadoop"]


def connect(name: EngineName, observer: Observer | None = None) -> Engine:
    """An engine that is ready to run a job. The observer hears of a slow start."""
    raise NotImplementedError(name)
