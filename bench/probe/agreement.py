"""How far the fast probe agrees with BERT-base's exact one, and what it costs."""

import argparse
import json
from pathlib import Path
from statistics import correlation, quantiles

from sample import BERT, MINILM, ask, distances, read_documents, sentence_pairs

SIGMA = 0.5


def above_sigma(values: list[float]) -> set[int]:
    """The whole sample is normalised as one block."""
    least = min(values) + SIGMA * (max(values) - min(values))
    return {place for place, value in enumerate(values) if value > least}


def agreement(exact: list[float], values: list[float]) -> dict[str, float]:
    wanted, found, tenth = above_sigma(exact), above_sigma(values), quantiles(values, n=10)[-1]
    return {
        "pearson": correlation(exact, values),
        "spearman": correlation(exact, values, method="ranked"),
        "above_sigma": len(found),
        "f1_above_sigma": 2 * len(wanted & found) / (len(wanted) + len(found)),
        "recall_in_top_tenth": sum(values[place] >= tenth for place in wanted) / len(wanted),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds rr/")
    parser.add_argument("--part", choices=["dev", "test"], default="test", help="of RR-S")
    parser.add_argument("--pairs", type=int, default=200, help="sentence pairs to probe")
    parser.add_argument("--precision", choices=["int8", "float32"], default="int8", help="the exact probe's")
    flags = parser.parse_args()
    path = flags.data / f"rr/submission/{flags.part}.txt"
    if not path.exists():
        parser.error(f"{path} is missing; set DATA to the folder that holds rr/")

    pairs = sentence_pairs(path, flags.pairs)
    exact = distances(ask("exact", BERT, flags.precision, pairs, cached=True))
    figures: dict[str, float] = {
        "pairs": len(pairs),
        "word_pairs": len(exact),
        "above_sigma": len(above_sigma(exact)),
    }
    for method in ("fast", "cosines"):
        found = agreement(exact, distances(ask(method, MINILM, "int8", pairs)))
        figures |= {f"{method}_{key}": value for key, value in found.items()}
    whole = [[[text for text, _ in side] for side in document] for document in read_documents(path)[:20]]
    graph, plain = (ask(method, MINILM, "int8", whole)["seconds"] for method in ("graph", "plain"))
    figures["passes_for_a_graph"] = graph / plain
    for key, value in figures.items():
        print(f"{key:34}{value:10.5g}")
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
