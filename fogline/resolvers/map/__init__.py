"""The resolvers for what a map knows."""
