"""The rules for what a map knows."""
