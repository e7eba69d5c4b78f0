"""Alleys: Streets and Alleys solitaire and its variants."""
