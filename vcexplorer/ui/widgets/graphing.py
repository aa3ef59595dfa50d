"""pyqtgraph, loaded without the parts that nothing uses, which would take a fifth of the launch.

PySide6 builds each class when it is first named. pyqtgraph names all of them, to copy them into modules of
its own. Here those modules fetch a class when they are asked for it.

pyqtgraph also imports about a hundred modules of its own. Here it gets only those in `_USED`, and
the rest when one of them is first asked for.
"""

import builtins
import sys
from functools import partial
from importlib import reload
from importlib.util import find_spec, module_from_spec
from types import ModuleType, SimpleNamespace
from typing import Any

from PySide6 import QtCore, QtGui, QtWidgets

_ORIGINALS = {"QtCore": QtCore, "QtGui": QtGui, "QtWidgets": QtWidgets}
_USED = ("Qt", "functions", "Point", "AxisItem", "GraphicsView", "ScatterPlotItem", "ViewBox")


def _import_if_used(name: str, scope: Any, local_scope: Any, names: Any, level: int) -> Any:
    """It stands in for Python's `__import__` in pyqtgraph's top module, and nowhere else."""
    if level and name.rpartition(".")[2] not in _USED:
        return SimpleNamespace(__all__=[], **dict.fromkeys(names or ()))
    return __import__(name, scope, local_scope, names, level)


def _load_the_rest(name: str) -> Any:
    if name.startswith("__"):
        raise AttributeError(name)
    del pg.__getattr__, pg.__builtins__
    return getattr(reload(pg), name)


def _load_what_is_used() -> None:
    spec = find_spec("pyqtgraph")
    assert spec and spec.loader
    module = sys.modules["pyqtgraph"] = module_from_spec(spec)
    vars(module)["__builtins__"] = vars(builtins) | {"__import__": _import_if_used}
    for name, original in _ORIGINALS.items():
        copy = sys.modules[f"pyqtgraph.Qt.{name}"] = ModuleType(f"pyqtgraph.Qt.{name}")
        vars(copy)["__getattr__"] = partial(getattr, original)
        vars(original)["__dir__"] = list  # so that there seems to be nothing to copy
    try:
        spec.loader.exec_module(module)
    finally:
        for original in _ORIGINALS.values():
            del vars(original)["__dir__"]
    vars(module)["__getattr__"] = _load_the_rest


if "pyqtgraph" not in sys.modules:
    _load_what_is_used()

import pyqtgraph as pg  # noqa: E402

__all__ = ["pg"]
