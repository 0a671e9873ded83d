"""Shrinks the local engine's buffers, so that a few lines take the paths of a huge job."""

from mrlab.engines.local import compression, engine, lines, merge, spill
from mrlab.engines.local.packed import sorting, spans


def cramp(monkeypatch):
    monkeypatch.setattr(compression, "CHUNK", 7)
    monkeypatch.setattr(lines, "BLOCK", 50)
    monkeypatch.setattr(engine, "LARGE_INPUT", -1)
    monkeypatch.setattr(spill, "PAGE", 600)
    monkeypatch.setattr(merge, "PAGE", 600)
    monkeypatch.setattr(merge, "MOST_RUNS", 2)
    monkeypatch.setattr(sorting, "FEW", 1)
    monkeypatch.setattr(spans, "FEW", 1)
