"""Tables that need no file: those of installed packages, and synthetic ones."""
