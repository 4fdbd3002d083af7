"""Decides what a repository holds: code, weights, data, a part, or nothing yet."""
