"""Data archives, one module each."""
