"""Fits the model that tells whose a link in a full text is. See docs/links-and-claims.md."""
