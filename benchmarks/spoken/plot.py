"""The docs' pictures of speed."""

import math
from pathlib import Path
from statistics import median

from matplotlib import rc_context
from matplotlib.figure import Figure

_OURS, _THEIRS, _INK = "#1f6fd0", "#a9b1bc", "#1c2430"


def draw(gaps: dict[str, list[float]], path: Path) -> None:
    """Each system's median answer gap, and a dot for each request."""
    rows = {name: [gap * 1000 for gap in seconds] for name, seconds in gaps.items() if seconds}
    figure = Figure(figsize=(8, 1.2 + 0.55 * len(rows)), layout="constrained", facecolor="white")
    axes = figure.subplots()
    labels = []
    for row, (name, times) in enumerate(rows.items()):
        answered, middle = list(filter(math.isfinite, times)), median(times)
        colour = _THEIRS if name.startswith("Pipecat") else _OURS
        if math.isinf(middle):
            raise SystemExit(f"{name} missed half of the requests or more, so it has no median to draw.")
        axes.barh(row, middle, height=0.5, color=colour)
        axes.plot(answered, [row + 0.36] * len(answered), "o", markersize=3, color=_INK, alpha=0.45)
        axes.annotate(
            f"{middle:,.0f} ms", (middle, row), (6, 0), textcoords="offset points", va="center", weight="bold"
        )
        labels.append(name)
    axes.set_yticks(range(len(labels)), labels)
    axes.invert_yaxis()
    axes.margins(x=0.12)
    axes.tick_params(axis="y", length=0)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.set_xlabel("Milliseconds. Bars are medians, dots are recorded requests.", color=_INK)
    figure.suptitle("From the end of speech to the first sound of the answer", color=_INK, weight="bold")
    _save(figure, path)


def draw_trade_off(points: dict[str, tuple[float, float]], path: Path) -> None:
    figure = Figure(figsize=(8, 3.6), layout="constrained", facecolor="white")
    axes = figure.subplots()
    for name, (gap, share) in points.items():
        point = (1000 * gap, 100 * share)
        axes.plot(
            *point, "o", markersize=10, color=_THEIRS if name.startswith("Pipecat") else _OURS, clip_on=False
        )
        axes.annotate(name, point, (0, 10), textcoords="offset points", ha="center", color=_INK)
    axes.margins(x=0.2, y=0.3)
    axes.set(xlim=(0, None), ylim=(0, None), xlabel="Median answer gap, ms", ylabel="Callers talked over, %")
    axes.spines[["top", "right"]].set_visible(False)
    figure.suptitle("Speed against manners: lower left is better", color=_INK, weight="bold")
    _save(figure, path)


def _save(figure: Figure, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with rc_context({"svg.hashsalt": "answer-gap"}):
        figure.savefig(path, dpi=160, metadata={"Date": None})
