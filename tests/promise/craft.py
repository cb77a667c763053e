"""Steps of the story with scales, forgeries, names and languages."""

STEPS = []
