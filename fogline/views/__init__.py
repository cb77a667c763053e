"""Read models: a map as its holder knows it."""
