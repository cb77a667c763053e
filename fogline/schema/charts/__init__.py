"""The GraphQL types for charts."""
