"""How many players a worker carries, in mixed play."""
