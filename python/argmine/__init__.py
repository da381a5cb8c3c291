"""Finds the arguments in a text, and how they relate.

>>> import argmine
>>> tree = argmine.TreeParser("lite").parse("We should cycle to work. It keeps us fit.")
>>> [unit.function for unit in tree.units]
['claim', 'support']

Importing this is quick: the compiled library is loaded with the first model.
"""

import os as _os

from .command import evaluate, train
from .errors import Error, InputError, UnavailableError
from .inputs import read_text
from .models import DiscourseParser, PairMiner, ThreadMiner, TreeParser
from .results import ArgumentPairs, ArgumentTree, DiscourseTree, Thread
from .saving import save

__all__ = [
    "ArgumentPairs",
    "ArgumentTree",
    "DiscourseParser",
    "DiscourseTree",
    "Error",
    "InputError",
    "PairMiner",
    "Thread",
    "ThreadMiner",
    "TreeParser",
    "UnavailableError",
    "evaluate",
    "read_text",
    "save",
    "train",
]

# LLVM's OpenMP ends a process that has two copies of it, as one with conda's NumPy would. Ours shares no
# symbol with any other, so the two can run side by side.
_os.environ.setdefault("KMP_DUPLICATE_LIB_OK", "TRUE")
