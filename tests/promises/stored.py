"""stored.py FOLDER: stores a tiny model of each kind, its checkpoint and its result.

Run it when a format changes, into a new folder of tests/fixtures/. The old folders stay as they are.
"""

import os
import pathlib
import shutil
import sys
import tempfile
from typing import NamedTuple

from program import argmine

TEXTS = {"pairs": ["review.txt", "rebuttal.txt"], "tree": ["essay.txt"], "discourse": ["essay.txt"]}
BRISK = "training.epochs=30 training.learning_rate=0.05"
# The default precision differs between processors.
TINY_ENCODER = "--encoder owner/tiny --precision float32"


class Kind(NamedTuple):
    verb: str  # It learns from what `lite` gives for this verb.
    settings: str
    flags: str = ""
    takes_it: str = "--model"


KINDS = {
    "pairs-lite": Kind(
        "pairs",
        "members=1 network.width=4 network.word_width=2 network.channels=2 network.dilations=[1] "
        f"data.variants=0 {BRISK}",
        takes_it="--labels none --model",
    ),
    "pigeon": Kind(
        "pairs",
        f"network.width=4 pair_tagger.width=4 graph.blocks=1 {BRISK}",
        TINY_ENCODER,
        "--labels none --model",
    ),
    "labels-lite": Kind(
        "pairs",
        "members=1 network.width=4 network.word_width=2 network.most_features=40 "
        f"network.fewest_documents=1 {BRISK}",
        takes_it="--model lite --labels",
    ),
    "discourse-lite": Kind(
        "discourse",
        "vocabulary.least_documents=1 vocabulary.size=40 network.key_width=2 network.word_width=4 "
        f"network.unit_width=4 network.span_width=4 {BRISK}",
    ),
    "tree-lite": Kind("tree", "features.cue_texts=1"),
    "dbap": Kind(
        "tree",
        "discourse.model=lite encoder.layers=[1] encoder.components=4 network.arc_width=4 "
        "network.label_width=4 training.validation=0",
        TINY_ENCODER,
    ),
}


def own_caches(folder):
    """An environment that has owner/tiny. An encoder's own folder would tie the fixtures to one checkout."""
    repository, commit = folder / "hub/models--owner--tiny", "a" * 40
    shutil.copytree("tests/encoder/data/deberta-v2", repository / "snapshots" / commit)
    (repository / "refs").mkdir()
    (repository / "refs/main").write_text(commit)
    return {"HF_HUB_CACHE": str(folder / "hub"), "HF_HUB_OFFLINE": "1", "XDG_CACHE_HOME": str(folder)}


def on_texts(verb, fixtures):
    return [verb, *(fixtures / name for name in TEXTS[verb])]


def training(recipe, fixtures, output):
    kind = KINDS[recipe]
    flags = [word for setting in kind.settings.split() for word in ["--set", setting]] + kind.flags.split()
    return ["train", recipe, "--data", fixtures / f"{kind.verb}.jsonl", *flags, "-o", output]


def prediction(recipe, fixtures, model):
    kind = KINDS[recipe]
    return [*on_texts(kind.verb, fixtures), *kind.flags.split(), *kind.takes_it.split(), model]


def on_a_paragraph(recipe, fixtures, model):
    return ["tree", fixtures / "paragraph.txt", *KINDS[recipe].flags.split(), "--model", model]


def store(fixtures):
    fixtures.mkdir(parents=True)
    for verb, names in TEXTS.items():
        for name in names:
            shutil.copy(f"examples/{name}", fixtures)
        argmine(*on_texts(verb, fixtures), "--model", "lite", "-o", fixtures / f"{verb}.jsonl", check=True)
    for recipe in KINDS:
        model, stopped = fixtures / recipe / "model", fixtures / recipe / "stopped"
        argmine(*training(recipe, fixtures, model), check=True, stderr=None)
        argmine(*prediction(recipe, fixtures, model), "-o", fixtures / recipe / "result.jsonl", check=True)
        if KINDS[recipe].verb == "tree":
            shutil.copy("examples/essay-ru.txt", fixtures / "paragraph.txt")
            result = model.parent / "paragraph.jsonl"
            argmine(*on_a_paragraph(recipe, fixtures, model), "-o", result, check=True)
        # A folder in the weights' place stops the training after its last checkpoint.
        (stopped / "weights.safetensors").mkdir(parents=True)
        argmine(*training(recipe, fixtures, stopped))
        (stopped / "weights.safetensors").rmdir()
        shutil.rmtree(stopped / ".saving", ignore_errors=True)
        if not any(stopped.iterdir()):
            stopped.rmdir()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as caches:
        os.environ.update(own_caches(pathlib.Path(caches)))
        store(pathlib.Path(sys.argv[1]))
