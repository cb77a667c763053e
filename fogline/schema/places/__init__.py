"""The GraphQL types for the places inside sites."""
