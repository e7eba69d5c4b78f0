"""Alleys: Streets and Alleys solitaire and its variants.

`bot.api` is the Python interface that other programs may rely on. Every other module of `bot`,
`cogs` and `assets` is private, and may change in any release.
"""
