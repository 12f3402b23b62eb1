"""Charts, laid out here and drawn as SVG by templates/pictures. None relies on colour."""
