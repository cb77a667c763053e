"""The commands for what a map knows."""
