"""The party file: a whole party as JSON."""
