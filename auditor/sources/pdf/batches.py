"""The task that an executor runs, here or on a Dask worker."""

from auditor.model import Record
from auditor.sources.pdf.children import Children, Crashed
from auditor.sources.source import Unreadable

PdfFile = tuple[str, bytes]
"""A name and the content."""

PdfResult = Record | str
"""The paper, or why there is none."""

_WORKERS_CHILDREN = Children()  # they last as long as the Dask worker


def read_batch(
    files: list[PdfFile], seconds: float, children: Children | None = None
) -> list[PdfResult]:
    outcomes: list[PdfResult] = []
    for file in files:
        try:
            outcomes.append((children or _WORKERS_CHILDREN).call(seconds, _outcome, *file))
        except TimeoutError:
            outcomes.append(f"the PDF parser did not finish in {seconds:g} seconds")
        except Crashed:
            outcomes.append("the PDF parser crashed on it, or ran out of memory")
    return outcomes


def _outcome(name: str, content: bytes) -> PdfResult:
    from auditor.sources.pdf.paper import read_pdf

    try:
        return read_pdf(name, content)
    except Unreadable as error:
        return str(error)
