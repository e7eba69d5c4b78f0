"""Finding puzzles, and proving that each is exact and worth solving."""
