"""Use cases: load, apply the rules, save, in one transaction."""
