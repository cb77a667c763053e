"""The resolvers for guilds and their archives."""
