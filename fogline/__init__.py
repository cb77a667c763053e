"""Fogline: a GraphQL server for hex worlds, with fog of war enforced field by field."""
