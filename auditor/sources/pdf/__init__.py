"""Reads PDFs. `pool` spreads the files over processes, and `paper` reads one of them."""
