"""Who takes which prize."""
