"""Every run that PIGEON's tables and figures need, and the figures that the paper (Sun et al. 2023) gives."""

from dataclasses import dataclass, field, replace

Settings = dict[str, str | float]
Published = tuple[float, float] | None  # AM F1, APE F1

CORPORA = {"RR-S": "rr/submission", "RR-P": "rr/passage"}
BERT = "google-bert/bert-base-uncased"


@dataclass(frozen=True)
class Row:
    name: str
    rr_s: Published = None
    rr_p: Published = None
    recipe: str = "pigeon"
    settings: Settings = field(default_factory=dict)
    needs: str = ""  # the flag of reproduce.py that gives graph.path or graph.encoder


def source(name: str, rr_s: Published, rr_p: Published, kind: str, needs: str = "") -> Row:
    return Row(name, rr_s, rr_p, settings={"graph.source": kind}, needs=needs)


PIGEON = Row("PIGEON", (72.75, 42.86), (73.43, 43.66))
SHIPPED = Row("`pigeon`", settings={"pair_tagger.edges": "true", "decoding.pairs": "marginals"})
BASELINES = [
    Row("PL-H-LSTM-CRF", (67.75, 19.43), (70.27, 20.22), "pl-h-lstm-crf"),
    Row("MT-H-LSTM-CRF", (70.09, 26.61), (71.43, 29.81), "mt-h-lstm-crf"),
    Row("MLMC", (71.35, 32.81), (69.38, 34.07), "mlmc"),
    Row("MGF", (71.99, 34.95), (72.22, 36.82), "mgf"),
    Row("MRC-APE", (72.43, 39.92), (73.39, 40.61), "mrc-ape"),
]
ABLATIONS = [
    Row("w/o GCL", (72.16, 42.33), (73.00, 43.37), settings={"contrastive.lambda": 0}),
    Row("w/o Intra-PG", (71.31, 42.02), (72.23, 42.39), settings={"graph.intra": "false"}),
    Row("w/o Inter-PG", (71.77, 35.45), (71.62, 35.17), settings={"graph.inter": "false"}),
    Row("w/o PG", (70.65, 34.49), (70.49, 34.48), settings={"graph.intra": "false", "graph.inter": "false"}),
    Row("w/o GD", (71.71, 39.81), (72.22, 40.36), settings={"graph.decomposition": "false"}),
    Row("random edge dropping", (72.19, 42.25), settings={"contrastive.dropping": "random"}),
]
SOURCES = [
    source("co-occurrence", (71.78, 37.75), (71.91, 38.47), "co-occurrence"),
    Row("cosines of MiniLM's states", settings={"graph.probe": ""}),
    source("Word2Vec", (72.24, 37.41), (72.15, 38.49), "word-vectors", "word2vec"),
    source("GloVe", (72.13, 37.73), (72.07, 38.61), "word-vectors", "glove"),
    Row("GloVe, σ = 0.8", settings={"graph.source": "word-vectors", "graph.sigma": 0.8}, needs="glove"),
    source("WordNet", (72.15, 38.32), (72.09, 38.31), "wordnet", "wordnet"),
    source("SBERT", (70.93, 35.83), None, "sentence-embeddings", "sbert"),
    source("SRoBERTa", (71.92, 35.70), None, "sentence-embeddings", "sroberta"),
]


@dataclass(frozen=True)
class Sweep:
    symbol: str
    key: str
    best: float  # by the paper
    values: list[float]
    quick: list[float] | None = None  # if the quick setting runs only some
    published: dict[float, Published] = field(default_factory=dict)

    def row(self, value: float) -> Row:
        published = PIGEON.rr_s if value == self.best else self.published.get(value)
        return Row(f"{self.symbol} = {value}", published, settings={self.key: value})


CURVES = [
    Sweep("σ", "graph.sigma", 0.5, [tenths / 10 for tenths in range(1, 10)], [0.3, 0.5, 0.7]),
    Sweep("τ", "graph.tau", 3, list(range(1, 11)), [1, 3, 6]),
    Sweep("blocks", "graph.blocks", 5, list(range(1, 11)), [1, 2, 5]),
]
CONTRASTIVE = [
    Sweep(
        "λ",
        "contrastive.lambda",
        0.01,
        [1, 0.1, 0.01, 0.001],
        published={1: (71.53, 41.99), 0.1: (71.81, 42.32), 0.001: (72.19, 41.94)},
    ),
    Sweep(
        "μ",
        "contrastive.mu",
        0.1,
        [0.1, 0.2, 0.3, 0.4, 0.5],
        published={0.2: (72.27, 42.03), 0.3: (72.19, 41.45), 0.4: (72.31, 41.83), 0.5: (71.94, 42.17)},
    ),
]

# Table 7: minutes an epoch, seconds for the test set, millions of parameters, and APE F1 on dev.
COSTS = {
    "blocks = 1": (17.1, 36, 4.52, 44.10),
    "blocks = 2": (17.3, 36, 4.77, 44.50),
    "blocks = 5": (17.6, 37, 6.02, 45.02),
    "MLMC": (44, 106, 9.10, 36.65),
    "MGF": (15, 48, 7.27, 37.42),
    "MRC-APE": (100, 188, 0.94, 40.73),
}
# Table 4, for RR-S and RR-P.
STATISTICS = {
    "train / dev / test": ("3,817 / 473 / 474", "3,811 / 477 / 476"),
    "sentences": ("217.8K", "190.5K"),
    "arguments": ("40.9K", "40.5K"),
    "argument pairs": ("19.1K", "18.6K"),
    "sentences an argument, review": ("2.84", "2.53"),
    "sentences an argument, rebuttal": ("4.16", "3.82"),
}

# What the paper setting changes in a baseline's recipe. Their sizes are PIGEON's.
FULL_SIZE: Settings = {
    "encoder.name": BERT,
    "encoder.commit": "",
    "network.width": 256,
    "training.epochs": 25,
    "training.batch": 1,
    "training.learning_rate": 1e-3,
    "training.keep_best": "true",
}
TUNED: Settings = {"encoder.tuning": "whole", "reading.cues": "false", "reading.line_break": "<sep> "}
FULL_BASELINES: dict[str, Settings] = {
    "pl-h-lstm-crf": {"network.token_width": 256},
    "mt-h-lstm-crf": {"network.token_width": 256},
    "mlmc": {"network.table_width": 256},
    "mgf": TUNED | {"pair_tagger.width": 512},
    "mrc-ape": TUNED | {"network.window": 512},
}

# The tables are of the paper's own model, so every row but SHIPPED turns our additions off.
AS_PUBLISHED: Settings = {"pair_tagger.edges": "false", "decoding.pairs": "union"}
MODELS = [PIGEON, SHIPPED, *BASELINES]


def training_data(corpus: str, setting: str) -> list[str]:
    """All rows on one corpus get the same. RR's two splits overlap, so each keeps to its own folder."""
    if setting == "paper":
        return [f"{CORPORA[corpus]}/train.txt"]
    return [CORPORA[corpus], "elife/train"] if corpus == "RR-S" else [CORPORA[corpus]]


def at_size(row: Row, corpus: str, setting: str) -> Row:
    """The row with the recipe and the settings that `argmine train` gets."""
    if setting == "quick":
        # The matcher has seen rr/submission.
        unseen: Settings = {"matcher": ""} if corpus == "RR-P" else {}
        return replace(row, settings=(AS_PUBLISHED if row.recipe == "pigeon" else {}) | unseen | row.settings)
    if row.recipe != "pigeon":
        return replace(row, settings=FULL_SIZE | FULL_BASELINES[row.recipe])
    blocks: Settings = {"graph.blocks": 3} if corpus == "RR-P" else {}
    return replace(row, recipe="pigeon-paper", settings=blocks | row.settings)


def plan(setting: str, seeds: int | None) -> list[tuple[Row, str, int]]:
    """Each run as its row, its corpus and its seed, the main ones first."""
    quick = setting == "quick"
    models = [row for row in MODELS if quick or row is not SHIPPED]
    rest = [(row, "RR-P") for row in models] + [(row, "RR-S") for row in ABLATIONS + SOURCES]
    for sweep in CONTRASTIVE + CURVES[::-1]:
        rest += [
            (sweep.row(value), "RR-S") for value in (sweep.quick if quick and sweep.quick else sweep.values)
        ]
    rest += [(row, "RR-P") for row in ABLATIONS + SOURCES if row.rr_p and not quick]
    main_seeds, other_seeds = (seeds, seeds) if seeds else (3, 1) if quick else (5, 5)
    runs = [(row, "RR-S", seed + 1) for seed in range(main_seeds) for row in models]
    return runs + [(row, corpus, seed + 1) for seed in range(other_seeds) for row, corpus in rest]
