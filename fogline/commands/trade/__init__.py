"""Commands for coins, the market and contracts.

`admin` lets the game master bar an area's charts from sale.
"""
