"""The parts of `fogline schema --check`: reading schemas and operations, and judging one by the other."""
