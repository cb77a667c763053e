"""The rules for the market, contracts and coins."""
