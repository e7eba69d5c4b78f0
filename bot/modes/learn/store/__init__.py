"""The SQL of lessons, puzzles and challenges."""
