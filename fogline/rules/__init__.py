"""The game's rules, as pure functions and frozen values: no I/O, no clock, no framework.

`ruleset` holds the configurable numbers, built from `sections` and `limits`. `hexes` is the geometry,
`checks` validates input, and `refusals` are the errors that players see. The rest are in feature folders.
"""
