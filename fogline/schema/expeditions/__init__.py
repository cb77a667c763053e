"""The GraphQL types for expeditions."""
