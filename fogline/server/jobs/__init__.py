"""What every worker does in the background."""
