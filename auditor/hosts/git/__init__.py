"""Reads repositories through git's own protocol. Nothing fetched is written to disk or run."""
