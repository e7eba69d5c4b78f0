"""What to say and what to mark, in plain text and plain values, for every front end."""
