"""Commands that start and recall expeditions, and switch navigation on. Settling is in `commands.observe`."""
