"""Grows a world from a seed.

A seed must give the same world on every machine. So chance comes only from `Dice`, sorts are stable, no set
is iterated, and floats meet only what IEEE 754 rounds exactly: + - * / and square roots, one at a time.
That rules out NumPy's float sums and means, powers, exponentials and trigonometry.
"""

from fogline.worlds.generator.world import generate

__all__ = ["generate"]
