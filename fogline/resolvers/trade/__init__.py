"""The resolvers for the market, contracts and coins."""
