"""The commands for expeditions."""
