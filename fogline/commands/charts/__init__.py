"""Commands that draw, copy, share, give and consume charts.

The game master's are in `admin` and `belongings`.
"""
