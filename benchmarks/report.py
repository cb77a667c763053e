"""Tables in Markdown on standard output, and progress on standard error."""

import sys
from collections.abc import Sequence
from statistics import median


def note(message: str) -> None:
    print(f"[{message}]", file=sys.stderr, flush=True)


def number(value: float) -> str:
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f}"


def spread(figures: Sequence[float]) -> str:
    """The median, then the lowest and the highest round."""
    return f"{number(median(figures))} ({number(min(figures))} to {number(max(figures))})"


def verdict(target: str, met: bool) -> str:
    return f"{target}: {'met' if met else 'MISSED'}"


def table(title: str, heads: Sequence[str], rows: Sequence[Sequence[str]], remark: str = "") -> None:
    widths = [max(map(len, column)) for column in zip(heads, *rows, strict=True)]
    lines = [
        "| " + " | ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)) + " |"
        for row in (heads, ["-" * width for width in widths], *rows)
    ]
    print("\n\n".join(filter(None, [f"## {title}", "\n".join(lines), remark])), end="\n\n", flush=True)
