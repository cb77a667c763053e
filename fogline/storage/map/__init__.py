"""The tables for what a map knows."""
