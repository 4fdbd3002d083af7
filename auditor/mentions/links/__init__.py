"""Finds links in a text, repairs them, and decides whose they are."""
