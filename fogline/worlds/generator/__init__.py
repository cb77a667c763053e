"""Generates a world from a seed. `world.py` lists the stages: `land` shapes it, and `features` fills it.

A seed must give the same world on every machine. So all randomness comes from `Dice`, sorts are stable, no
set is iterated, and floats go only through operations that IEEE 754 rounds exactly: + - * / and square roots,
one at a time. That rules out NumPy's float sums and means, powers, exponentials and trigonometry.
"""

from fogline.worlds.generator.world import generate

__all__ = ["generate"]
