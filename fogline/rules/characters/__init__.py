"""The rules for characters: their skills, parties, languages and codex."""
