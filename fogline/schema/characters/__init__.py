"""The GraphQL types for characters, their keys and their parties."""
