"""A released name."""

from re import compile as lazy_pattern

__all__ = ["lazy_pattern"]
