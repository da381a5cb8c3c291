"""The runs behind Tables 2 to 5 of Chistova 2023, with the figures that the paper gives for them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """`command` is argmine's, less `--data`. `paper` is empty, or has a figure for each column."""

    name: str
    label: str
    command: str
    paper: str = ""
    baseline: str = ""  # the row that it is tested against


LANGUAGES = {"en": "En", "ru": "Ru"}
PLAIN = "--set features.clusters=false --set features.cues=false"
TRANSLATED = "--set data.only_paraphrases=true"

AGREEMENT = [
    Row(f"agreement-{trees}-{code}", label, f"agreement --language {code} --trees {trees}", paper)
    for code, trees, label, paper in [
        ("en", "predicted", "En, the paper's trees", "0.56 0.27 0.35 0.39"),
        ("ru", "predicted", "Ru, the paper's trees", "0.50 0.26 0.29 0.35"),
        ("en", "own", "En, our parser's", ""),
        ("ru", "own", "Ru, our parser's", ""),
    ]
]

EVIDENCE_GRAPH = [
    Row(f"evidence-graph-{name}", label, f"crossval evidence-graph {flags}".strip(), paper)
    for name, label, flags, paper in [
        ("en", "En, all", "", "87.3 74.4 75.9 50.7 56.3 50.1"),
        ("en-no-clusters", "En, −BC", "--set features.clusters=false", "85.9 71.4 75.0 51.2 56.3 49.4"),
        ("en-no-cues", "En, −Cues", "--set features.cues=false", "88.4 71.1 73.0 50.9 56.8 49.2"),
        ("en-plain", "En, −BC −Cues", PLAIN, "84.8 71.9 73.0 51.4 56.1 48.5"),
        ("ru2en", "Ru→En, −BC −Cues", f"{PLAIN} {TRANSLATED}", "82.0 72.5 72.7 52.9 56.5 50.4"),
        ("ru", "Ru, −BC −Cues", f"--language ru {PLAIN}", "85.3 73.4 74.5 56.5 60.4 52.9"),
        ("en2ru", "En→Ru, −BC −Cues", f"--language ru {PLAIN} {TRANSLATED}", "87.3 73.8 73.8 57.5 61.8 54.7"),
    ]
]


def biaffine(code: str, end_to_end: bool, paper: list[str]) -> list[Row]:
    """BAP, then DBAP, each without and with paraphrases."""
    suffix, flag = ("-end-to-end", " --set data.end_to_end=true") if end_to_end else ("", "")
    variants = [(recipe, augmented) for recipe in ("bap", "dbap") for augmented in (False, True)]
    return [
        Row(
            f"{recipe}-{code}{'-augmented' * augmented}{suffix}",
            f"{LANGUAGES[code]}, {recipe.upper()}{', augmented' * augmented}",
            f"crossval {recipe} --language {code}{' --set data.paraphrases=true' * augmented}{flag}",
            figures,
            f"bap-{code}{suffix}",
        )
        for (recipe, augmented), figures in zip(variants, paper, strict=True)
    ]


def crf(code: str, baseline: str) -> Row:
    """One run scores both languages, on gold units and end to end."""
    return Row(
        f"tree-base:{code}", f"{LANGUAGES[code]}, **our tree CRF**", "crossval tree-base", "", baseline
    )


GOLD_UNITS = [
    *biaffine(
        "en",
        False,
        [
            "88.3 71.1 77.1 53.8 59.1 52.9",
            "88.9 69.2 78.3 56.2 61.2 55.1",
            "90.3 68.8 77.3 59.7 64.5 56.2",
            "89.5 68.8 76.5 60.1 64.6 56.6",
        ],
    ),
    crf("en", "bap-en"),
    *biaffine(
        "ru",
        False,
        [
            "90.5 69.3 78.9 56.1 61.7 55.2",
            "90.3 66.9 77.5 56.1 61.6 53.9",
            "90.3 68.9 79.8 59.8 64.6 58.0",
            "88.3 69.9 77.2 60.6 64.6 57.0",
        ],
    ),
    crf("ru", "bap-ru"),
]

END_TO_END_EN = biaffine(
    "en",
    True,
    [
        "86.8 60.3 40.0 39.2 40.8 23.1",
        "86.3 64.5 39.3 42.0 40.0 25.5",
        "85.8 60.4 39.3 65.7 59.0 23.0",
        "84.8 62.9 39.1 66.7 62.2 26.3",
    ],
)
END_TO_END_RU = biaffine(
    "ru",
    True,
    [
        "88.6 60.6 42.3 42.5 45.4 28.6",
        "90.2 58.9 43.6 43.5 47.2 30.7",
        "86.5 59.7 42.9 60.7 59.6 31.7",
        "87.5 60.7 41.9 61.0 58.2 29.9",
    ],
)
END_TO_END = [*END_TO_END_EN, *END_TO_END_RU]
FAIR = [*END_TO_END_EN, crf("en", "bap-en-end-to-end"), *END_TO_END_RU, crf("ru", "bap-ru-end-to-end")]

# With each unit read alone, as in the paper's Eq. 1, only the discourse tree tells of its context.
ALONE = [
    Row(
        f"alone-{code}-{name}",
        f"{LANGUAGES[code]}, {label}",
        f"crossval {recipe} --language {code} --set encoder.pooling=cls {flags}".strip(),
        baseline=f"alone-{code}-bap",
    )
    for code in LANGUAGES
    for name, label, recipe, flags in [
        ("bap", "BAP", "bap", ""),
        ("bap-augmented", "BAP, augmented", "bap", "--set data.paraphrases=true"),
        ("adjacency", "DBAP by Eq. 5", "dbap", "--set coefficients.kind=adjacency"),
        ("relations", "DBAP by Eq. 6", "dbap", "--set coefficients.kind=relations"),
        ("dbap", "DBAP", "dbap", ""),
        ("dbap-augmented", "DBAP, augmented", "dbap", "--set data.paraphrases=true"),
        ("own-trees", "DBAP, our parser's trees", "dbap", "--set discourse.trees=own"),
        ("gold-trees", "DBAP, gold trees in part 1", "dbap", "--set discourse.trees=gold"),
    ]
    if (code, name) != ("ru", "gold-trees")
]

# A fold takes minutes, so these have the first five, which hold every test text once.
FIVE = "--set crossval.published_folds=5"
TUNED = [
    Row(
        "frozen-en",
        "En, DBAP, frozen",
        f"crossval dbap --set encoder.pooling=mean --set encoder.layers=[8] {FIVE}",
    ),
    Row("lora-en", "En, `dbap-lora`", f"crossval dbap-lora {FIVE}", baseline="frozen-en"),
]

RUSSIAN = [
    Row(f"russian-{name}", label, f"crossval {flags} --language ru", baseline="russian-bap")
    for name, label, flags in [
        ("bap", "BAP", "bap"),
        ("dbap", "DBAP", "dbap"),
        ("no-root", "DBAP, not told the discourse root", "dbap --set coefficients.root=false"),
        ("unlearned", "DBAP, coefficients left as they start", "dbap --set coefficients.learning_rate=0"),
        ("own-trees", "DBAP, our parser's trees", "dbap --set discourse.trees=own"),
    ]
]
