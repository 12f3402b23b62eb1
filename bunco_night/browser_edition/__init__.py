"""The site in a browser's service worker, with no server. installers/web has the other half."""
