"""Where worlds come from: the generator and the importers."""
