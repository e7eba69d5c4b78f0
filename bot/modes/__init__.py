"""The ways of playing, a folder each. None imports another, and nothing shared imports any."""
