"""The paper's tables in Markdown, with our figures beside its own."""

from collections.abc import Sequence
from itertools import combinations
from statistics import fmean

import experiments
from experiments import CORPORA, PIGEON, Published, Row
from results import Results, mean, p_value, score


def markdown(head: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "\n".join("| " + " | ".join(row) + " |" for row in [head, ["---"] * len(head), *rows])


def published(figures: Published) -> str:
    return "{:.2f} / {:.2f}".format(*figures) if figures else "–"


def command_for(rows: list[Row]) -> str:
    flags = " ".join(dict.fromkeys(f"--{row.needs} PATH" for row in rows if row.needs))
    command = f'make reproduce-pigeon ARGS="{flags}"' if flags else "make reproduce-pigeon"
    return f"`{command}` adds {', '.join(row.name for row in rows)}."


def compared(results: Results, rows: list[Row], corpus: str = "RR-S") -> str:
    """A row with no run is left out, and named under the table."""
    base = results.runs(PIGEON.name, corpus)
    lines, missing = [], []
    for row in rows:
        if not (runs := results.runs(row.name, corpus)):
            missing.append(row)
            continue
        tested = base and runs[0]["fingerprint"] != base[0]["fingerprint"]
        p = f"{p_value(runs, base):.3f}".replace("0.000", "< 0.001") if tested else ""
        ours = f"{score(runs, 'am_f1')} / **{score(runs, 'ape_f1')}**"
        lines.append([row.name, published(row.rr_s if corpus == "RR-S" else row.rr_p), ours, p])
    table = markdown([corpus, "paper", "ours", "p"], lines)
    return f"{table}\n\n{command_for(missing)}" if missing else table


def reversals(results: Results, groups: list[list[Row]]) -> str:
    """Rows of one table that the paper's APE F1 on RR-S puts in one order, and ours clearly in the other."""
    lines = []
    for rows in groups:
        ranked = sorted(((row.rr_s[1], row.name) for row in rows if row.rr_s), reverse=True)
        runs = {name: found for _, name in ranked if (found := results.runs(name, "RR-S"))}
        above: dict[str, list[str]] = {}
        for higher, lower in combinations(runs, 2):
            reversed_ = mean(runs[lower], "ape_f1") > mean(runs[higher], "ape_f1")
            if reversed_ and p_value(runs[lower], runs[higher]) < 0.05:
                above.setdefault(higher, []).append(lower)
        lines += [f"- {name} falls below {', '.join(others)}." for name, others in above.items()]
    return "\n".join(lines) or "- None."


def costs(results: Results) -> str:
    lines = []
    for name, (minutes, seconds, millions, dev) in experiments.COSTS.items():
        if not (runs := results.runs(name, "RR-S")):
            continue
        if (base := results.runs(PIGEON.name, "RR-S")) and runs[0]["fingerprint"] == base[0]["fingerprint"]:
            runs = base
        ours = [
            f"{runs[0]['epoch_seconds']} s" if "epoch_seconds" in runs[0] else "–",
            f"{min(run['test_seconds'] for run in runs)} s",  # The first run also fills the cache.
            f"{runs[0]['parameters'] / 1e6:.2f}M",
            f"{fmean(run['dev']['ape_f1'] for run in runs):.1f}",
        ]
        theirs = [f"{minutes} min", f"{seconds} s", f"{millions:.2f}M", f"{dev:.2f}"]
        lines.append([name, *(f"{a} / {b}" for a, b in zip(theirs, ours, strict=True))])
    return markdown(["paper / ours", "an epoch", "the test set", "parameters", "dev APE F1"], lines)


def statistics(results: Results) -> str:
    def column(corpus: str) -> list[str]:
        if not (found := results.runs("statistics", corpus)):
            return ["–"] * len(experiments.STATISTICS)
        parts = found[0]["parts"]
        total = {key: sum(part[key] for part in parts) for key in parts[0]}
        sizes = (total["sentences"], total["review_arguments"] + total["rebuttal_arguments"], total["pairs"])
        lengths = (
            total[f"{side}_argument_sentences"] / total[f"{side}_arguments"]
            for side in ("review", "rebuttal")
        )
        documents = " / ".join(f"{part['documents']:,}" for part in parts)
        return [
            documents,
            *(f"{size / 1000:.1f}K" for size in sizes),
            *(f"{length:.2f}" for length in lengths),
        ]

    rows = zip(experiments.STATISTICS.items(), *map(column, CORPORA), strict=True)
    lines = [[name, paper[0], rr_s, paper[1], rr_p] for (name, paper), rr_s, rr_p in rows]
    return markdown(["", "RR-S, paper", "RR-S, ours", "RR-P, paper", "RR-P, ours"], lines)


def blocks(results: Results) -> dict[str, str]:
    """By the names that mark their places in docs/pigeon.md."""
    models = experiments.MODELS
    ablations, sources = [PIGEON, *experiments.ABLATIONS], [PIGEON, *experiments.SOURCES]
    contrastive = [sweep.row(value) for sweep in experiments.CONTRASTIVE for value in sweep.values]
    return {
        "models": compared(results, models),
        "passage": compared(results, models, "RR-P"),
        "ablations": compared(results, ablations),
        "sources": compared(results, sources),
        "contrastive": compared(results, contrastive),
        "reversals": reversals(results, [models, ablations, sources]),
        "costs": costs(results),
        "statistics": statistics(results),
    }
