"""A table that a channel plays together."""
