"""The tables for the market, contracts and coins."""
