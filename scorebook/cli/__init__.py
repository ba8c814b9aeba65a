"""The command line: flags, the terminal, init and the lookups."""

from scorebook.cli.commands import main

__all__ = ["main"]
