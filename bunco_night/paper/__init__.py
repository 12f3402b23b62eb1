"""Printed sheets and downloads."""
