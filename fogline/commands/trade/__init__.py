"""Coins, the market and contracts."""
