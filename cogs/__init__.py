"""The Discord front end. Each module or folder is a discord.py extension, but for `ui`."""

from pkgutil import iter_modules

EXTENSIONS = [f"{__name__}.{found.name}" for found in iter_modules(__path__) if found.name != "ui"]
