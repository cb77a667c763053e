"""PostgreSQL, reached directly or through a pooler."""
