"""The read models for expeditions."""
