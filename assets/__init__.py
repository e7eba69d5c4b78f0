"""Files that ship with the bot, read through importlib.resources."""
