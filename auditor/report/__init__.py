"""Turns findings into pages and exports. Nothing is imported here, as Jinja2 is slow to load."""
