"""Reads PDFs. `pool` spreads the files over processes, and `paper` reads one of them."""

from auditor.sources.pdf.pool import PdfFile, PdfPool

__all__ = ["PdfFile", "PdfPool"]
