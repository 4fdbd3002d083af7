"""Tells a project page's scripts from software, which may be written for the browser too."""

import re

from auditor.common.filetypes import FileType
from auditor.judge import parts
from auditor.judge.content import promises
from auditor.judge.inventory import Inventory, total_size
from auditor.model import Content, Contents, File, Kind

SITE_NAME = re.compile(r"\.github\.io$|[_.-](?:page|pages|website|site|homepage|webpage)$")
SITE_README = re.compile(
    r"(?:source|code|repo\w*|this is)\b[^.\n]{0,40}\b(?:for|of|hosts?|contains|is) [^.\n]{0,60}"
    r"\b(?:web ?site|project page|web ?page|home ?page)|nerfies|project page template"
    r"|^\W*(?:project|paper) (?:page|web ?site) (?:for|of)\b"
)
APPLICATION = re.compile(
    r"\b(?:tool(?:kit)?|app|application|extension|plugin|library|viewer|editor|simulator)\b"
    r"|jspsych|user study"
)
MEDIA_HELPER = re.compile(
    r"(?:resize|convert|compress|crop|serve)(?:[_-]?(?:video|image|img|gif)s?)?\.(?:py|sh)"
)
LARGEST_SITE_HELPERS = 10_000  # bytes of scripts that resize a page's videos or serve it
LARGEST_SITE_SCRIPTS = 30_000  # bytes of a page's own sliders and galleries
SMALLEST_APPLICATION = 10_000


def is_website(inventory: Inventory) -> bool:
    """Whether every script here serves a page about the paper."""
    sources, scripts = inventory.of(FileType.SOURCE), inventory.of(FileType.WEB_SCRIPT)
    if not inventory.of(FileType.PAGE) or inventory.target.kind is Kind.HUB_SPACE:
        return False
    outside = [file for file in sources if not parts.is_illustration(file)]
    if outside and not (_is_about_a_paper(inventory) and all(map(_prepares_media, outside))):
        return False
    if total_size(sources, unknown=LARGEST_SITE_HELPERS) >= LARGEST_SITE_HELPERS:
        return False
    if promises.of_code(inventory.readme):
        return True
    outside = [file for file in scripts if not parts.is_illustration(file)]
    if total_size(outside, unknown=LARGEST_SITE_SCRIPTS) >= LARGEST_SITE_SCRIPTS:
        return False
    if _is_about_a_paper(inventory):
        return True
    if APPLICATION.search(inventory.readme.opening):
        return False
    is_light = total_size(scripts, unknown=LARGEST_SITE_SCRIPTS) < LARGEST_SITE_SCRIPTS
    is_illustrated = len(scripts) <= 2 and len(inventory.of(FileType.MEDIA, FileType.DOCUMENT)) >= 3
    return is_light and bool(SITE_NAME.search(inventory.name) or not outside or is_illustrated)


def application(inventory: Inventory) -> Contents | None:
    """A tool whose scripts are all inside its pages."""
    pages = [file for file in inventory.of(FileType.PAGE) if file.path.endswith((".html", ".htm"))]
    if total_size(pages) < SMALLEST_APPLICATION or not APPLICATION.search(inventory.readme.opening):
        return None
    if inventory.on_hub or _is_about_a_paper(inventory) or promises.awaits_code(inventory.readme):
        return None
    return Contents(Content.CODE, inventory.described(pages, "web page"))


def _prepares_media(file: File) -> bool:
    return bool(MEDIA_HELPER.fullmatch(file.path.lower()))


def _is_about_a_paper(inventory: Inventory) -> bool:
    # Most project pages copy one template, and its carousel with it.
    has_template = any("bulma-carousel" in file.path for file in inventory.of(FileType.PAGE))
    return has_template or bool(SITE_README.search(inventory.readme.opening))
