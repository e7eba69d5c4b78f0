"""Alleys: Streets and Alleys solitaire and its variants.

Other programs may rely on `VERSION` and on `bot.api`, the Python interface. Every other module of
`bot`, `cogs` and `assets` is private, and may change in any release.
"""

VERSION = "0.2.0"
