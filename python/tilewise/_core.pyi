from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from typing import Self, TypeAlias, final

__all__ = [
    "VERSION",
    "Dictionary",
    "Games",
    "Level",
    "Limits",
    "Optimizer",
    "Plan",
    "Proof",
    "Prover",
    "Scorer",
    "Solver",
    "best_swaps",
    "chart",
    "count",
    "limit_for",
    "merge_reports",
    "picture",
    "playtest",
    "read_text",
]

_Path: TypeAlias = str | PathLike[str]
_Cell: TypeAlias = tuple[int, int]
_GridText: TypeAlias = tuple[str, str | None]
_Language: TypeAlias = tuple[str | None, bool]

VERSION: str

@final
class Limits:
    def __new__(cls, time_limit: float | None, threads: int | None) -> Self: ...

@final
class Dictionary:
    def __new__(cls, words: Iterable[str]) -> Self: ...
    @staticmethod
    def load(path: _Path, *, encoding: str | None = None) -> Dictionary: ...
    @staticmethod
    def english() -> Dictionary: ...
    @property
    def notes(self) -> list[str]: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[str]: ...

@final
class Solver:
    def __new__(
        cls,
        dictionary: Dictionary,
        block: Dictionary | None,
        block_offensive: bool,
        rules: tuple[str | None, str, int | None, bool],
        geometry: tuple[str, str],
        language: _Language,
    ) -> Self: ...
    def solve(self, grid: _GridText, limits: Limits) -> tuple[str, str]: ...

@final
class Scorer:
    def __new__(cls, solver: Solver) -> Self: ...
    def of_strings(self, boards: list[str], size: str | None, limits: Limits) -> bytearray: ...
    def of_block(self, block: str, width: int, size: str | None, limits: Limits) -> bytearray: ...

@final
class Plan:
    def __new__(
        cls,
        solver: Solver,
        size: str | None,
        template: str | None,
        dice: tuple[str | None, str] | None,
        alphabet: str | None,
        require: list[str],
    ) -> Self: ...
    def generate(
        self,
        count: int,
        ranges: Sequence[tuple[int, int]],
        all_tiles_used: bool,
        seed: int,
        limits: Limits,
    ) -> tuple[list[str], str | None]: ...

@final
class Optimizer:
    def __new__(cls, plan: Plan, maximize: str, top: int, seed: int) -> Self: ...
    def run(self, first: int, runs: int | None, target: int | None, limits: Limits) -> str: ...
    def merge(self, boards: str) -> str: ...

@final
class Prover:
    def __new__(
        cls,
        solver: Solver,
        size: str,
        alphabet: str | None,
        at_least: int | None,
        state: _Path | None,
        limits: Limits,
    ) -> Self: ...
    @property
    def at_least(self) -> int: ...
    def findings(self, tasks: list[int], limits: Limits) -> str: ...

@final
class Proof:
    def __new__(cls, prover: Prover, shard: str, state: _Path | None) -> Self: ...
    def pending(self) -> list[int]: ...
    def run(self, prover: Prover, limits: Limits) -> None: ...
    def add(self, findings: str) -> None: ...
    def close(self) -> str: ...

@final
class Level:
    def __new__(cls, text: str) -> Self: ...
    @staticmethod
    def load(path: _Path) -> Level: ...
    @staticmethod
    def example(name: str) -> Level: ...
    @staticmethod
    def examples() -> list[str]: ...
    @property
    def name(self) -> str | None: ...
    @property
    def size(self) -> tuple[int, int]: ...
    @property
    def colors(self) -> int: ...
    @property
    def moves(self) -> int: ...
    @property
    def text(self) -> str: ...

@final
class Games:
    def __new__(cls, level: Level, count: int, seed: int) -> Self: ...
    @property
    def swaps(self) -> list[tuple[_Cell, _Cell]]: ...
    @property
    def goals(self) -> list[str]: ...
    def text(self, index: int) -> str | None: ...
    def step(self, actions: bytes) -> tuple[bytearray, bytearray]: ...
    def observe(self) -> tuple[bytearray, bytearray, bytearray]: ...

def read_text(path: _Path) -> str: ...
def count(
    grid: _GridText,
    strings: list[str],
    geometry: tuple[str, str],
    language: _Language,
    walks: tuple[bool, int | None],
    limits: Limits,
) -> list[bytes]: ...
def best_swaps(grid: _GridText, top: int, limits: Limits) -> str: ...
def picture(grid: str, moves: str, path: Sequence[_Cell]) -> str: ...
def playtest(level: Level, bot: str, first: int, games: int, seed: int, limits: Limits) -> str: ...
def merge_reports(first: str, second: str) -> str: ...
def limit_for(report: str, win_rate: float) -> int | None: ...
def chart(report: str, title: str) -> str: ...
