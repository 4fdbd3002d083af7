"""Reads JATS, the XML of journals and of PubMed Central: one article, or a set of them."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from auditor.model import Record
from auditor.model.article_types import ARTICLE_TYPE, other_than_research
from auditor.sources import fulltext, xml
from auditor.sources.columns import record_of
from auditor.sources.source import MEGABYTE, NO_TEXT, Source, Unreadable
from auditor.sources.xml import text_of

_ROOTS = {"article", "pmc-articleset", "articles", "articleset"}
_MAX_ARTICLE = 30 * MEGABYTE  # MathML and tables make it many times the size of its text

_SECTIONS = {"sec", "notes", "ack", "app", "fn-group", "author-notes", "boxed-text", "abstract"}
_BLOCKS = {"p", "title", "caption", "list-item", "def-item", "disp-quote", "preformat", "fn"}
_LEFT_OUT = {"ref-list", "ref", "object-id", "label", "corresp", "permissions", "alt-text", "bio"}
_LEFT_OUT |= {"disp-formula", "tex-math", "annotation", "glossary"}
_NOT_THE_AUTHORS = ("editor", "toc", "teaser", "web-summary", "patient")
_PARTS_OF_A_REFERENCE = {"element-citation", "nlm-citation", "citation", "person-group", "name"}
# SciELO's marks on a statement, which tell what it says in whatever language it is written.
_MARKED_AS = ("data-available-upon-request", "data-in-article", "data-not-available")
_ADDRESS = re.compile(r"https?://|www\.", re.IGNORECASE)
_NUMBERS = re.compile(r"[\d\s,;–—−\-\[\]().]*")
_RUN_IN = re.compile(r"[^.:]{0,80}[.:]")


def recognises(source: Source) -> bool:
    root = xml.root_of(source.opening)
    is_harvest = root == "OAI-PMH" and "<article-meta" in source.opening
    return is_harvest or (root in _ROOTS and "<front" in source.opening)


def read(source: Source) -> Iterator[Record]:
    for article, line, _ in xml.entries(source, {"article"}, _MAX_ARTICLE):
        if record := _record(article):
            yield record
        else:
            source.reject(line, NO_TEXT)


def read_article(data: bytes) -> Record:
    """The article in a service's reply. Raises `Unreadable` if there is none."""
    for entry in xml.entries_in(data, {"article"}, _MAX_ARTICLE):
        if record := _record(entry.element):
            return record
    raise Unreadable("it holds no JATS article")


def _record(article: Element) -> Record | None:
    meta = article.find("front/article-meta")
    if meta is None:
        return None
    prose = _JatsText(article)
    ids = {node.get("pub-id-type"): text_of(node) for node in reversed(meta.findall("article-id"))}
    kinds = {part: part.get("abstract-type", "") for part in meta.findall("abstract")}
    abstracts = [part for part, kind in kinds.items() if not kind.startswith(_NOT_THE_AUTHORS)]
    abstracts.sort(key=lambda part: "abstract-type" in part.attrib)
    record = record_of(
        {
            "title": xml.styled(meta.find("title-group/article-title")),
            "abstract": prose.abstract(abstracts[0]) if abstracts else "",
            "authors": xml.people(_authors(meta), "surname", "given-names"),
            "pmid": ids.get("pmid", ""),
            "doi": ids.get("doi", ""),
            "arxiv": ids.get("arxiv", ""),
            "published": _published(meta),
            "journal": text_of(article.find("front/journal-meta//journal-title")),
            ARTICLE_TYPE: other_than_research(article.get("article-type", "")),
        }
    )
    if record is None:
        return None
    parts = [part for tag in ("body", "back", "floats-group") for part in article.findall(tag)]
    # Without a body, the notes would make an abstract pass for a whole paper.
    notes = [*abstracts[1:], *meta.findall("author-notes")] if parts else []
    notes += [*article.findall("front/notes"), *meta.iter("custom-meta")]
    body = fulltext.paragraphs("".join(map(prose.spell, [*parts, *notes])))
    return record._replace(
        passages=record.passages + fulltext.passages("", body, prose.references())
    )


def _authors(meta: Element) -> Iterator[Element]:
    for person in meta.findall("contrib-group/contrib"):
        if person.get("contrib-type", "author") == "author":
            yield from person.iter("name")


def _published(meta: Element) -> str:
    """The earliest date of publication. One that lacks its month or day counts as late."""
    dates = (
        "-".join(text_of(date.find(name)).zfill(2) for name in ("year", "month", "day"))
        for date in meta.findall("pub-date")
        if date.find("year") is not None
    )
    return min(dates, key=lambda date: date.replace("-00", "-99"), default="")


class _JatsText:
    """Writes one article's elements as text."""

    def __init__(self, article: Element) -> None:
        own = [part for part in article if part.tag not in ("sub-article", "response")]
        self._references = [ref for part in own for ref in part.iter("ref")]
        self._keys = {ref.get("id"): _key(ref, n) for n, ref in enumerate(self._references, 1)}
        self._notes = {
            note.get("id"): note for part in own for note in part.iter("fn") if note.get("id")
        }
        self._placed: set[Element] = set()
        self._run_in = False  # whether a section's title stays in its first paragraph

    def abstract(self, element: Element) -> str:
        self._run_in = True
        text = "".join(self.spell(child) for child in element if child.tag != "title")
        self._run_in = False
        return fulltext.paragraphs(text or text_of(element))

    def references(self) -> str:
        numbered = enumerate(self._references, 1)
        entries = (f"[{_key(ref, n)}] {self._line(ref)}" for n, ref in numbered)
        return fulltext.paragraphs("\n\n".join(entries))

    def spell(self, element: Element) -> str:
        tag = element.tag
        if tag in _LEFT_OUT or element in self._placed:
            return ""
        if tag in _SECTIONS or (tag == "fn" and _kind(element)):
            return self._section(element)
        if tag in _PARTS_OF_A_REFERENCE:
            return xml.content(element, lambda part: f" {self.spell(part)} ")
        match tag:
            case "xref":
                return self._pointer(element)
            case "ext-link" | "uri" | "pub-id":
                return _link(element)
            case "custom-meta":
                return self._custom(element)
            case "tr":
                cells = list(filter(None, map(self._line, element)))
                return f"\n\n{(': ' if len(cells) == 2 else '; ').join(cells)}\n\n"
            case "sup" | "sub" if element.find("xref") is None:
                return f"<{tag}>{self._content(element)}</{tag}>"
            case "break":
                return " "
        text = self._content(element)
        return f"\n\n{text}\n\n" if tag in _BLOCKS else text

    def _content(self, element: Element) -> str:
        return xml.content(element, self.spell)

    def _line(self, element: Element) -> str:
        return " ".join(self._content(element).split())

    def _section(self, element: Element) -> str:
        """A section under its heading. The parts of an availability statement stay under one."""
        title = text_of(element.find("title"))
        if not fulltext.AVAILABILITY.search(title):
            title = _kind(element) or title
        was_run_in = self._run_in
        self._run_in = was_run_in or bool(fulltext.AVAILABILITY.search(title))
        text = xml.content(
            element, lambda part: "" if part.tag == "title" else self.spell(part)
        ).strip()
        self._run_in = was_run_in
        if (use := element.get("specific-use")) in _MARKED_AS:
            text += f"\n\n{use.replace('-', ' ').capitalize()}."
        if was_run_in:
            return f"\n\n{title.rstrip(':. ')}: {text}\n\n" if title else f"\n\n{text}\n\n"
        if not title and element.tag != "sec":
            title = "Acknowledgements" if element.tag == "ack" else "Notes"
        return f"{fulltext.heading(title)}{text}\n\n" if text else ""

    def _custom(self, element: Element) -> str:
        name, value = text_of(element.find("meta-name")), element.find("meta-value")
        if value is None or not fulltext.AVAILABILITY.search(name.replace("-", " ")):
            return ""
        return f"{fulltext.heading(name.replace('-', ' '))}{self._content(value)}\n\n"

    def _pointer(self, element: Element) -> str:
        """A citation or a footnote where it is called; for anything else, the words."""
        names, words = element.get("rid", "").split(), text_of(element)
        if keys := [self._keys[name] for name in names if name in self._keys]:
            cited = ",".join(map(fulltext.citation, keys))
            return cited if _NUMBERS.fullmatch(words) else f"{words} {cited}"
        note = self._notes.get(names[0]) if names else None
        if note is None:
            return words
        if note in self._placed or _kind(note) or _opens_statement(note):
            return ""
        self._placed.add(note)
        return fulltext.footnote(self._line(note))


def _key(reference: Element, position: int) -> str:
    label = text_of(reference.find("label")).strip("[](). ")
    return label if label.isdecimal() else str(position)


def _kind(element: Element) -> str:
    """The heading for an availability statement that an attribute or a label marks as one."""
    for value in (text_of(element.find("label")), *element.attrib.values()):
        if fulltext.AVAILABILITY.fullmatch(words := re.sub("[-_]", " ", value)):
            return words.capitalize()
    return ""


def _opens_statement(note: Element) -> bool:
    label = _RUN_IN.match(text_of(note.find("p")))
    return bool(label and fulltext.AVAILABILITY.fullmatch(label[0][:-1]))


def _link(element: Element) -> str:
    words = text_of(element)
    href = element.get("href", "").strip() or words
    if re.match(r"(?:doi: ?)?10\.\d{4,9}/", href, re.IGNORECASE):
        href = f"https://doi.org/{href[href.index('10.') :]}"
    if not _ADDRESS.match(href):
        return words  # such as an accession number
    # A link that the publisher made from the text often takes in the sentence's full stop.
    caption = words.rstrip(".,;") if href.endswith(words) else words
    stop = words[len(caption) :]
    href = href.removesuffix(stop)
    return fulltext.link(href if "://" in href else f"https://{href}", caption) + stop
