"""Turns one PDF into a record. This runs in a child process."""

from pathlib import PurePath

from auditor.model import REFERENCES, FoundIn, Passage, Record
from auditor.sources.cleanup import storable
from auditor.sources.identifiers import arxiv_id_of_file, names_artifact_site
from auditor.sources.pdf import bibliography, footnotes, frontmatter
from auditor.sources.pdf.flow import Flow, link_markup
from auditor.sources.pdf.lines import PdfLine, usual_size
from auditor.sources.pdf.margins import without_margins
from auditor.sources.pdf.parser import parse
from auditor.sources.source import Unreadable

_LEAST_TEXT = 20  # characters; a scan may still have a number or a stamp
_LEAST_LEGIBLE = 0.5  # of the characters are letters or digits


def read_pdf(name: str, content: bytes) -> Record:
    printed, metadata, bare_links = parse(content)
    lines = without_margins(printed)
    _check_text(lines)
    first_page = [line for line in printed if line.page == 0]
    body_size, flow = usual_size(lines), Flow(lines)
    title = frontmatter.title([it for it in lines if it.page == 0], metadata, body_size, flow)
    lines, loose_notes = footnotes.place(lines, body_size, flow)
    lines, references = bibliography.split(lines)
    abstract, body = frontmatter.cut_abstract(lines, flow)
    icons = [link_markup(href, "") for href in bare_links if names_artifact_site(href)]
    passages = (
        Passage(FoundIn.ABSTRACT, flow.text(abstract)),
        Passage(FoundIn.FULLTEXT, "\n\n".join([flow.text(body), *loose_notes, *icons]).strip()),
        Passage(FoundIn.FULLTEXT, flow.text(references), REFERENCES),
    )
    return Record(
        tuple(it._replace(text=storable(it.text)) for it in passages if it.text),
        storable(" ".join(title.split())) or None,
        arxiv_id=frontmatter.arxiv_id(first_page) or arxiv_id_of_file(PurePath(name).name),
        doi=frontmatter.doi(first_page, metadata),
    )


def _check_text(lines: list[PdfLine]) -> None:
    text = "".join(line.text for line in lines)
    if len(text) < _LEAST_TEXT:
        raise Unreadable("the PDF has no text; if it is a scan, run OCR on it first")
    if sum(map(str.isalnum, text)) < _LEAST_LEGIBLE * len(text.replace(" ", "")):
        raise Unreadable("the PDF's fonts do not map to letters; run OCR on it first")
