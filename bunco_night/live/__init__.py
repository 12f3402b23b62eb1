"""Pushing each change to the open pages."""
