"""The site: HTTP in, pages and JSON out. `site.create_app` puts it together."""
