"""Pictures and plain text of the game. Values in, bytes or strings out."""
