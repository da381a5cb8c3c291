"""Fits the fast probe's weights: fit.py RR_TRAINING_FILE. They go into fast_probe.h."""

import sys
from pathlib import Path

import numpy as np
from sample import BERT, MINILM, ask, sentence_pairs

pairs = sentence_pairs(Path(sys.argv[1]), 48)
signals = np.hstack([pair["matrices"] for pair in ask("signals", MINILM, "int8", pairs)["pairs"]])
distances = np.hstack([pair["matrices"][0] for pair in ask("exact", BERT, "int8", pairs)["pairs"]])
print(np.linalg.lstsq(signals.T, distances)[0].round(2))
