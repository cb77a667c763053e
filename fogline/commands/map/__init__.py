"""Commands that write to a map without reading the truth: markers, players' rumors, and saving records."""
