"""A fast engine for puzzles on a grid of tiles: word grids, walks and match-3.

Keyword options are named as the flags of the `tilewise` command are. Long calls release the GIL
and answer Ctrl-C. See also `tilewise.gym` and `tilewise.dask`.
"""

from . import _core
from ._core import Dictionary, Level
from ._errors import Error, ImpossibleError, InputError, InputWarning, StoppedError
from ._game import Game, Goal, Replay, Square, Turn
from ._grids import Move, Settled, Swap, best_swap, best_swaps, count, moves, settle
from ._match3 import Difference, Notable, Report, calibrate, compare, playtest
from ._printing import html, svg
from ._puzzle import Check, Hint, Progress, Puzzle, puzzles
from ._search import Batch, Proof, Ranked, Ranking, generate, optimize, prove
from ._word_search import HiddenWord, WordSearch, WordSearches, word_search
from ._words import PuzzleWord, Scorer, Solution, Word, score, solve

__version__ = _core.VERSION

__all__ = [
    "Batch",
    "Check",
    "Dictionary",
    "Difference",
    "Error",
    "Game",
    "Goal",
    "HiddenWord",
    "Hint",
    "ImpossibleError",
    "InputError",
    "InputWarning",
    "Level",
    "Move",
    "Notable",
    "Progress",
    "Proof",
    "Puzzle",
    "PuzzleWord",
    "Ranked",
    "Ranking",
    "Replay",
    "Report",
    "Scorer",
    "Settled",
    "Solution",
    "Square",
    "StoppedError",
    "Swap",
    "Turn",
    "Word",
    "WordSearch",
    "WordSearches",
    "best_swap",
    "best_swaps",
    "calibrate",
    "compare",
    "count",
    "generate",
    "html",
    "moves",
    "optimize",
    "playtest",
    "prove",
    "puzzles",
    "score",
    "settle",
    "solve",
    "svg",
    "word_search",
]

# Pickles name a class by its module, so that must be the public one.
for _name in __all__:
    if _name not in ("Dictionary", "Level"):
        globals()[_name].__module__ = __name__
