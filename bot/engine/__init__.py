"""The rules of the games. Pure and immutable: no I/O, no clock, no chance."""
