"""The tables for expeditions."""
