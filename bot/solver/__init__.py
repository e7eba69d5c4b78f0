"""The truth about a position: `search` for scripts, `pool` beside an event loop."""
