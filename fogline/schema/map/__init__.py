"""The GraphQL types for what a map knows."""
