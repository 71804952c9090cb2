"""One piece of work that several tools are timed on; compare.py runs them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Tool:
    """`work(data)` gives the answer. The `module` is imported before the clock starts, and gives the version."""

    name: str
    module: str
    work: Callable
    quick: bool = True  # whether the quick mode runs it


@dataclass(frozen=True)
class Timed:
    """An answer from a tool that times itself, because it runs apart or only part of its work counts."""

    seconds: float
    answer: Any = None
    version: str = ""


@dataclass(frozen=True)
class Case:
    """`make(run)` gives the data, and `score(data, answer)` the figures. The first tool is ours."""

    name: str
    measure: str
    make: Callable
    score: Callable
    tools: list[Tool]
    runs: int = 3
