"""Steps of the story in which places are made, opened and kept from the hero."""

STEPS = []
