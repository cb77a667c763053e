"""The GraphQL types for the market, contracts and coins."""
