"""Fogline beside its peers, and beside itself in a larger world. Run `make bench`."""
