"""The commands that make the files in assets/. They are not part of the package."""
