"""The read models for the market, contracts and coins."""
