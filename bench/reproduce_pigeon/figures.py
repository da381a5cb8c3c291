"""The paper's Figures 3 and 5 as SVG."""

from collections.abc import Callable
from math import ceil, floor
from statistics import fmean

import experiments
from results import Results, mean

INK, GRID, BLUE, ORANGE = "#1c2430", "#d9dee6", "#1f5fa8", "#c2570c"
HEIGHT, TOP, BOTTOM = 270, 50, 215


def text(x: float, y: float, words: str, anchor: str = "middle", colour: str = INK) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def line(points: list[tuple[float, float]], colour: str, width: float = 2) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def scale(low: float, high: float, start: float, end: float) -> Callable[[float], float]:
    return lambda value: start + (end - start) * (value - low) / (high - low or 1)


def picture(title: str, width: int, shapes: list[str]) -> str:
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{HEIGHT}" role="img"'
        f' viewBox="0 0 {width} {HEIGHT}" font-family="Arial, Helvetica, sans-serif" font-size="13">'
    )
    ground = f'<title>{title}</title><rect width="100%" height="100%" fill="#ffffff"/>'
    return "\n".join([head, ground, text(16, 24, title, "start"), *shapes, "</svg>\n"])


def grid(left: float, right: float, levels: range, y: Callable[[float], float]) -> list[str]:
    rules = [line([(left, y(level)), (right, y(level))], GRID, 1) for level in levels]
    return rules + [text(left - 6, y(level) + 4, str(level), "end") for level in levels]


def curves(results: Results) -> str:
    found = [
        {v: mean(runs, "ape_f1") for v in sweep.values if (runs := results.runs(sweep.row(v).name, "RR-S"))}
        for sweep in experiments.CURVES
    ]
    scores = [score for points in found for score in points.values()] or [0]
    low, high = floor(min(scores)) - 1, ceil(max(scores)) + 1
    y = scale(low, high, BOTTOM, TOP)
    shapes = []
    for panel, (sweep, points) in enumerate(zip(experiments.CURVES, found, strict=True)):
        left = 45 + 280 * panel
        shapes += grid(left, left + 225, range(low, high + 1, 1 + (high - low) // 7), y)
        shapes.append(text(left + 112, BOTTOM + 42, f"{sweep.symbol} (the paper's best: {sweep.best})"))
        if not points:
            shapes.append(text(left + 112, TOP + 20, "not run"))
            continue
        x = scale(min(points), max(points), left + 20, left + 205)
        shapes.append(line([(x(value), y(score)) for value, score in points.items()], BLUE))
        for value, score in points.items():
            shapes.append(f'<circle cx="{x(value):.1f}" cy="{y(score):.1f}" r="4" fill="{BLUE}"/>')
            shapes += [
                text(x(value), y(score) - 10, f"{score:.1f}", colour=BLUE),
                text(x(value), BOTTOM + 20, str(value)),
            ]
    return picture("APE F1 on RR-S test", 850, shapes)


def similarities(results: Results) -> str:
    title = "Test documents"
    if not (found := results.runs("similarities", "RR-S")):
        return picture(f"{title}: not run", 850, [])
    shapes, bins = [], 12
    for panel, (key, label) in enumerate(
        [("words", "word pairs above σ"), ("cosine", "cosine of the sentence vectors")]
    ):
        left = 45 + 415 * panel
        samples = [found[0][f"{kind}_{key}"] for kind in ("intra", "inter")]
        low, high = min(map(min, samples)), max(map(max, samples))
        place = scale(low, high, 0, bins - 1e-9)
        heights = [
            [sum(int(place(value)) == k for value in sample) for k in range(bins)] for sample in samples
        ]
        most = 10 * ceil(max(map(max, heights)) / 10)
        y = scale(0, most, BOTTOM, TOP)
        shapes += grid(left, left + 360, range(0, most + 1, 10), y)
        for i, (kind, colour) in enumerate([("within a passage", BLUE), ("between passages", ORANGE)]):
            for k, height in enumerate(heights[i]):
                x = left + 30 * k + 9 + 12 * i
                shapes.append(line([(x, BOTTOM), (x, y(height))], colour, 12))
            shapes.append(
                text(left + 360, TOP - 22 + 16 * i, f"{kind}, mean {fmean(samples[i]):.2f}", "end", colour)
            )
        shapes += [text(left + 90 * k, BOTTOM + 20, f"{low + (high - low) * k / 4:.2f}") for k in range(5)]
        shapes.append(text(left + 180, BOTTOM + 42, label))
    return picture(title, 850, shapes)
