"""Services that span tables, scoring and awards."""
