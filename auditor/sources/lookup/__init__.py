"""Fetches papers that an input names by an id or an address."""
