"""Tells a project page's scripts from software, which may be written for the browser too."""

import re
from collections.abc import Callable

from auditor.common.filetypes import FileType
from auditor.common.rules import Rule
from auditor.judge import parts
from auditor.judge.content import promises
from auditor.judge.examples import SITE, SOON, repository
from auditor.judge.inventory import Inventory, are_small
from auditor.judge.patterns import either
from auditor.model import Kind, Step

SITE_NAME = re.compile(r"\.github\.io$|[_.-](?:page|pages|website|site|homepage|webpage)$")
THIS = r"(?:source|code|repo\w*|this is)\b"
A_SITE = r"\b(?:web ?site|project page|web ?page|home ?page)"
SITE_README = either(
    rf"{THIS}[^.]{{0,40}}\b(?:for|of|hosts?|contains|is) [^.]{{0,60}}{A_SITE}",
    r"^\W*(?:project|paper) (?:page|web ?site) (?:for|of)\b",
    r"project page template",
    r"nerfies",  # the page that most others copy
)
APPLICATION = either(
    r"\b(?:tool(?:kit)?|app|application|extension|plugin|library|viewer|editor|simulator)\b",
    r"jspsych",
    r"user study",
)
MEDIA_HELPER = either(
    r"(?:resize|convert|compress|crop|serve)(?:[_-]?(?:video|image|img|gif)s?)?\.(?:py|sh)",
    r"(?:\w+/)?(?:make|build|extract)_\w*(?:frame|thumbnail|gif|poster|teaser)s?\.(?:py|sh)",
)
SITE_GENERATOR = re.compile(r"(?:astro|docusaurus|eleventy)\.config\.\w+")
LARGEST_SITE_HELPERS = 10_000  # bytes of scripts that resize a page's videos or serve it
LARGEST_SITE_SCRIPTS = 30_000  # bytes of a page's own sliders and galleries


def as_website(inventory: Inventory) -> Step | None:
    """Why the scripts here only serve a page about the paper; None if they may be software."""
    scripts = inventory.of(FileType.SOURCE, FileType.WEB_SCRIPT)
    if not scripts or not inventory.of(FileType.PAGE) or _has_other_sources(inventory):
        return None
    rule = next((rule for rule in RULES if rule.when(inventory)), None)
    return rule.step(inventory.described(scripts, "script")) if rule else None


def is_application(inventory: Inventory) -> bool:
    """Whether the README introduces a tool, and not a page about the paper."""
    return bool(APPLICATION.search(inventory.readme.opening)) and not _is_about_a_paper(inventory)


def _has_other_sources(inventory: Inventory) -> bool:
    """Whether there is more than a page needs to prepare its media. A Space is always software."""
    sources = inventory.of(FileType.SOURCE)
    if inventory.target.kind is Kind.HUB_SPACE or not are_small(sources, LARGEST_SITE_HELPERS):
        return True
    is_page = _is_about_a_paper(inventory) or not inventory.readme.lines
    return not all(
        is_page and MEDIA_HELPER.fullmatch(file.path.lower())
        for file in parts.without_illustrations(sources)
    )


def is_generated_site(inventory: Inventory) -> bool:
    """Whether a static site's generator builds it, and no README says that there is more."""
    settings = inventory.of(FileType.HOUSEKEEPING)
    is_built = any(SITE_GENERATOR.fullmatch(file.path) for file in settings)
    return is_built and (not inventory.readme.lines or _is_about_a_paper(inventory))


def _only_serve_a_page(inventory: Inventory) -> bool:
    scripts = inventory.of(FileType.WEB_SCRIPT)
    own = parts.without_illustrations(scripts)
    if _is_about_a_paper(inventory):
        return are_small(own, LARGEST_SITE_SCRIPTS)
    if is_application(inventory) or not are_small(scripts, LARGEST_SITE_SCRIPTS):
        return False
    is_illustrated = len(scripts) <= 2 and len(inventory.of(FileType.MEDIA, FileType.DOCUMENT)) >= 3
    return is_illustrated or bool(SITE_NAME.search(inventory.name)) or not own


def _is_about_a_paper(inventory: Inventory) -> bool:
    # Most project pages copy one template, and its carousel with it.
    has_template = any("bulma-carousel" in file.path for file in inventory.of(FileType.PAGE))
    return has_template or bool(SITE_README.search(inventory.readme.opening))


_ASTRO = {"astro.config.mjs": 900, "src/index.astro": 90_000, "src/site.css": 3000}

RULES: tuple[Rule[Callable[[Inventory], bool]], ...] = (
    Rule(
        "content.website.code-promised",
        "While the README promises the code, the scripts of a website are not that code.",
        lambda inventory: promises.of_code(inventory.readme),
        examples=[repository(SOON, SITE, {"viewer.js": 90_000})],
        counterexamples=[repository(SOON, SITE, {"router.py": 9000})],
    ),
    Rule(
        "content.website.project-page",
        "A project page's small scripts, or its generator's, are no software unless it is a tool.",
        lambda inventory: is_generated_site(inventory) or _only_serve_a_page(inventory),
        examples=[
            SITE,
            repository("This is the source of our project page.", SITE, {"app.js": 9000}),
            _ASTRO,
        ],
        counterexamples=[repository("A tide viewer.", SITE), repository("A tool.", _ASTRO)],
    ),
)
