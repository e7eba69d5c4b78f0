"""The shipped puzzles. `catalogue` reads them, and the other modules make them."""
