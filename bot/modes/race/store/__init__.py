"""The SQL of races."""
