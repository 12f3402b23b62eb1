"""Guest lists as people paste and save them."""
