"""Running the site on a laptop or a server."""
