"""Steps of the story in which overlays are drawn, and only some published."""

STEPS = []
