"""Lessons, puzzles, and challenging a channel to a puzzle."""
