"""The resolvers for expeditions."""
