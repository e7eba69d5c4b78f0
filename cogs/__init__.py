"""The Discord front end: commands, buttons and their wording."""
