"""The daily's SQL."""
