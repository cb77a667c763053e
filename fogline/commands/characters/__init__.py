"""Commands for characters' keys, parties and codex. The game master's are in `admin` and `accounts`."""
