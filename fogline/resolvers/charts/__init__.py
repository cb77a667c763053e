"""The resolvers for charts."""
