"""The rules for expeditions."""
