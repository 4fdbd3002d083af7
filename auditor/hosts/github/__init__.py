"""GitHub: `host` takes batches of links, `check` reads one, and the rest speak its two APIs."""
