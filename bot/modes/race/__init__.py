"""Races: the same deal for everyone, each on a private table."""
