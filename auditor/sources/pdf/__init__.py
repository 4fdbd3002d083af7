"""PDFs in, records out, with the parser kept in other processes."""

from auditor.sources.pdf.pool import PdfFile, PdfPool

__all__ = ["PdfFile", "PdfPool"]
