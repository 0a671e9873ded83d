"""Finds folders such as `labs/`, which a wheel carries and a checkout has at its top."""

from pathlib import Path


def bundled(name: str) -> Path:
    package = Path(__file__).resolve().parent
    in_wheel = package / "bundled"
    return (in_wheel if in_wheel.is_dir() else package.parent.parent) / name
