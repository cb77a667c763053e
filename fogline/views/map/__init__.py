"""The read models for what a map knows."""
