"""Data archives. The registry takes in every module here: see `zenodo` for the pattern."""
