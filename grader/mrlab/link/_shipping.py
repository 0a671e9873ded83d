"""Packs a job's functions, and all that they need beyond the standard library, into one zip."""

import importlib.util
import marshal
import operator
import os
import pickle
import site
import sys
import sysconfig
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from importlib.machinery import SourceFileLoader
from io import BytesIO
from pathlib import Path
from types import CodeType, LazyImportType, ModuleType
from zipfile import ZipFile

import cloudpickle

from mrlab.errors import MrlabError
from mrlab.link import task
from mrlab.link.task.roles import Role

TASK = Path(task.__file__).parent
START, BUNDLE = "mrlab_start.py", "mrlab_bundle.zip"
PYTHON = "{}.{}".format(*sys.version_info)
LARGEST_FUNCTION = 256 << 20

_registry = threading.Lock()  # cloudpickle has one list of modules for all threads


def command(role: str) -> str:
    return f"python3 {START} {role} {PYTHON} {BUNDLE}"


def pack(roles: Mapping[str, Role], modules: Sequence[str], folder: Path) -> tuple[str, ...]:
    """Returns what a Job's `files` must list."""
    with ZipFile(folder / BUNDLE, "w", strict_timestamps=False) as bundle:
        for name, code in _runtime().items():
            bundle.writestr(name, code)
        for module in {module.partition(".")[0] for module in modules} - {"mrlab", "cloudpickle"}:
            for name, path in _files_of(module):
                bundle.write(path, name)
        with _own_modules_by_value(modules):
            for name, role in roles.items():
                bundle.writestr(f"mrlab/link/task/{name}.pickle", _pickled(name, role))
    return str((TASK / START).copy_into(folder)), str(folder / BUNDLE)


class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, thing: object) -> object:
        if isinstance(thing, CodeType):  # cloudpickle drops its file's name, which tracebacks need
            return marshal.loads, (marshal.dumps(thing),)
        if isinstance(thing, LazyImportType):
            return operator.getitem, ([thing.resolve()], 0)
        return super().reducer_override(thing)


def _pickled(name: str, role: Role) -> bytes:
    try:
        Pickler(file := BytesIO()).dump(role)
    except (pickle.PicklingError, TypeError, RuntimeError) as error:
        raise MrlabError(
            f"The {name} cannot travel to the workers: {error}. It uses something from outside "
            "itself, such as an open file, a generator or the connection. Make that inside the "
            "function, or pass it plain data."
        ) from None
    if file.tell() > LARGEST_FUNCTION:
        raise MrlabError(
            f"The {name} and the variables that it uses take over {LARGEST_FUNCTION >> 20} MB, "
            "which every task would load. Export that data, and make it an input."
        )
    return file.getvalue()


@contextmanager
def _own_modules_by_value(shipped: Sequence[str]) -> Iterator[None]:
    """The user's own modules are on no worker, so their functions travel like a notebook's."""
    libraries = sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()
    importable = {"__main__", "mrlab", "cloudpickle", *(m.partition(".")[0] for m in shipped)}
    with _registry, ExitStack() as undo:
        importable |= cloudpickle.list_registry_pickle_by_value()
        for name, module in sys.modules.copy().items():
            if type(module) is not ModuleType or module.__name__ != name:
                continue
            file = str(vars(module).get("__file__"))
            is_own = file.endswith(".py") and not file.startswith(libraries)
            if is_own and not importable & {name, name.partition(".")[0]}:
                cloudpickle.register_pickle_by_value(module)
                undo.callback(cloudpickle.unregister_pickle_by_value, module)
        yield


def _files_of(module: str) -> Iterator[tuple[str, Path]]:
    spec = importlib.util.find_spec(module)
    if not spec:
        raise MrlabError(f"Cannot ship the module {module}: this Python does not have it either.")
    places = [Path(place) for place in spec.submodule_search_locations or [spec.origin or ""]]
    for place in places:
        for path in [place, *place.rglob("*")] if spec.has_location or place.is_dir() else []:
            if path.suffix == ".so":
                raise MrlabError(
                    f"Cannot ship the module {module}: it has compiled parts, such as "
                    f"{path.name}. Only a cluster of your own can have it, once it is installed "
                    "on the workers."
                )
            name = path.relative_to(place.parent)
            if not any(part.startswith((".", "__pycache__")) for part in name.parts):
                yield os.fspath(name), path


@cache
def _runtime() -> dict[str, bytes]:
    """Compiled here, once, so that no task spends its time on that."""
    names = ["mrlab", "mrlab.errors", "mrlab.link", "cloudpickle", "cloudpickle.cloudpickle"]
    names += [
        f"{task.__name__}.{path.stem}".removesuffix(".__init__") for path in TASK.glob("*.py")
    ]
    files = {}
    for name in names:
        spec = importlib.util.find_spec(name)
        assert spec and spec.origin
        path = name.replace(".", "/") + "/__init__" * bool(spec.submodule_search_locations)
        code = SourceFileLoader(name, spec.origin).get_code(name)
        files[f"{path}.pyc"] = importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
    return files
