"""The GraphQL types for guilds and their archives."""
