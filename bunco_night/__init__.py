"""The site: settings, server, screens, and whatever joins the three apps."""
