"""The Django admin, where a host sets up a party."""
