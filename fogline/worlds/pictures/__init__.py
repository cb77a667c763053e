"""Pictures of a world: its relief in sunlight, and one character's map of it under fog."""
