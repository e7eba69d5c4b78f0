"""The rules of the four games. Pure and immutable: no I/O, no clock, no chance."""
