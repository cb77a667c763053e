"""What each write costs a worker, and how often writers undo each other's work."""
