"""The seeded surveys that choose the shipped deals."""
