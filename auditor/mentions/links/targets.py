"""Turns a clean address into its `Target`, so that all spellings of one place share a key."""

import re
from urllib.parse import quote, unquote

from auditor.common.sites import SITES, SiteKind, kind_of
from auditor.model import Kind, Target

LONGEST_ADDRESS = 2000
HUB_DOMAINS = next(site.domains for site in SITES if site.name == "Hugging Face")

_ADDRESS = re.compile(
    r"(https?)://(?:[^/?#@\s]*@)?"  # the scheme; a user's name is dropped
    r"([\w.-]+|\[[0-9a-f:.]+\])(:\d{1,5})?"  # host and port
    r"(/[^?#]*)?(?:\?([^#]*))?(?:#.*)?",  # path and query; the fragment is dropped
    re.IGNORECASE,
)
# A domain name, `localhost`, or an IPv4 or IPv6 address.
_HOST = re.compile(r"(?:\w[\w-]{0,62}\.){1,9}[^\W\d_][\w-]{1,62}|localhost|[\d.]{7,15}|\[.+")
_CLONE_PREFIX = re.compile(r"(?:ssh://)?git@(?=git|hf\.co)([\w.]+)[:/]|git://(github\.com)/")
_GITHUB_OWNER = re.compile(r"[\w-]{1,39}", re.ASCII)
_GITHUB_REPO = re.compile(r"(?!\.\.?$)[\w.-]{1,100}", re.ASCII)
_HUB_PART = re.compile(r"\w[\w.-]{0,150}", re.ASCII)  # an owner or a name
# The paths that name a place in a repository. Any other path means the repository itself.
_GITHUB_PLACE = re.compile(
    r"(?:tree|blob|releases/(?:tag|(?:latest/)?download))/.+|pull/\d+|commit/[0-9a-fA-F]{4,64}"
)
_HUB_PLACE = re.compile(r"(?:tree|blob|resolve)/.+")
_RAW = re.compile(r"^raw/(?:refs/(?:heads|tags)/)?")  # another spelling of `blob/`
_OLD_VIEWER = re.compile(r"/(?:datasets|nlp)/viewer/?\?(?:[^#]*&)?dataset=([^&]+)")
_ENCODED_SIGN = re.compile(r"%(?:5F|2D)", re.IGNORECASE)
_TRACKING = ("utm_", "fbclid=", "gclid=")  # query parameters that are dropped


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Top folders that are the service's own pages, and no owner's name.
_GITHUB_PAGES = words("""
    about account admin advisories api apps blog business careers codespaces collections contact
    copilot customer-stories dashboard discussions education enterprise events explore features
    gist home issues join login logout marketplace mobile models new notifications open-source
    organizations orgs pages personal plans pricing pulls readme repos repositories resources
    search security sessions settings showcases signup site solutions sponsors stars status team
    teams topics trending user-attachments users watching""")
_HUB_PAGES = words("""
    api autotrain blog buckets changelog chat code-of-conduct collections contact
    content-guidelines course datasets docs enterprise front hardware inference
    inference-endpoints join kernels languages learn login metrics models new new-blog new-bucket
    new-dataset new-space notifications oauth organizations papers playground posts pricing
    privacy pro settings spaces storage subscribe support tasks terms-of-service transformers""")
_HUB_TABS = words("activity collections datasets models papers spaces tree blob resolve")
_REPOSITORY_PAGE = re.compile(r"discussions(?:/\d+)?$|commits?/(?:main|[0-9a-f]{7,40})$|raw/main/")
_DATASET_PAGE = re.compile(
    rf"{_REPOSITORY_PAGE.pattern}|(?:embed/)?viewer(?:$|/(?!(?:viewer|tree|blob|resolve)\b))"
)
_HUB_SECTIONS = {
    "datasets": Kind.HUB_DATASET,
    "spaces": Kind.HUB_SPACE,
    "collections": Kind.HUB_COLLECTION,
}
# Notebook viewers, which show a GitHub file under `/github/`.
_VIEWERS = ("colab.research.google.com", "nbviewer.org", "nbviewer.jupyter.org")


def target_of(url: str) -> Target | None:
    """The place that an http or https address names; None if it is no usable address."""
    url = url.strip()
    if len(url) > LONGEST_ADDRESS or not url.isprintable():
        return None
    if clone := _CLONE_PREFIX.match(url):
        url = f"https://{clone[1] or clone[2]}/{url[clone.end() :]}"
    match = _ADDRESS.fullmatch(url)
    if not match:
        return None
    scheme, host, port, path, query = match.groups("")
    host = host.lower().removesuffix(".")
    site = host.removeprefix("www.")
    if site in HUB_DOMAINS and (viewed := _OLD_VIEWER.match(f"{path}?{query}")):
        path = f"/datasets/{viewed[1]}"
    if not port and (known := _on_service(site, [p for p in unquote(path).split("/") if p])):
        return known
    if not _HOST.fullmatch(site) or (port and int(port[1:]) > 65535):
        return None
    if "%" in path and kind_of(site) is SiteKind.FORGE:
        path = _ENCODED_SIGN.sub(lambda sign: unquote(sign[0]), path)
    query = "&".join(pair for pair in query.split("&") if not pair.startswith(_TRACKING))
    url = f"{scheme.lower()}://{host}{port}{path}{'?' if query else ''}{query}"
    key = f"web:{site}{port}{path.rstrip('/')}".lower()
    return Target(Kind.WEB, key, url.replace(" ", "%20"), site)


def _on_service(site: str, parts: list[str]) -> Target | None:
    """The GitHub or Hugging Face target at this path, if there is one."""
    if not parts:
        return None
    if site == "github.com":
        return _on_github(parts)
    if site in (*HUB_DOMAINS, "huggingface.com"):
        return _on_hub(parts)
    if site in ("raw.githubusercontent.com", "raw.github.com") and len(parts) > 3:
        return _on_github([*parts[:2], "raw", *parts[2:]])
    if site in _VIEWERS and parts[0] == "github" and len(parts) > 2:
        return _on_github(parts[1:])
    return None


def _on_github(parts: list[str]) -> Target | None:
    if parts[0] in ("orgs", "users") and len(parts) > 1:
        parts = parts[1:2]
    owner = parts[0]
    if owner.lower() in _GITHUB_PAGES or not _GITHUB_OWNER.fullmatch(owner):
        return None
    if len(parts) == 1:
        url = f"https://github.com/{owner}"
        return Target(Kind.GITHUB_OWNER, f"github:{owner.lower()}", url, owner)
    repo = parts[1].removesuffix(".git")
    if not _GITHUB_REPO.fullmatch(repo):
        return None
    name, path = f"{owner}/{repo}", _place(_GITHUB_PLACE, parts[2:])
    url = _with_path(f"https://github.com/{name}", path)
    return Target(Kind.GITHUB_REPO, f"github:{name.lower()}", url, name, path)


def _on_hub(parts: list[str]) -> Target | None:
    kind, section = Kind.HUB_MODEL, ""
    if parts[0] in _HUB_SECTIONS and len(parts) > 1:
        kind, section, parts = _HUB_SECTIONS[parts[0]], f"{parts[0]}/", parts[1:]
    elif parts[0].lower() in _HUB_PAGES:
        return None
    size = 1 if len(parts) == 1 or parts[1] in _HUB_TABS else 2  # parts of the name
    if not section and size == 1 and len(parts) > 2:
        size = 1 if parts[1] in ("tree", "blob", "resolve", "activity") else 2
    if _is_page_of_old_name(kind, parts):
        size = 1
    if not all(_HUB_PART.fullmatch(part) for part in parts[:size]):
        return None
    if size == 1 and kind is not Kind.HUB_DATASET:  # old datasets have one-part names
        kind, section = Kind.HUB_OWNER, ""
    name = "/".join(parts[:size]).removesuffix(".git")
    has_files = kind not in (Kind.HUB_OWNER, Kind.HUB_COLLECTION)
    path = _place(_HUB_PLACE, parts[size:]) if has_files else ""
    url = _with_path(f"https://huggingface.co/{section}{name}", path)
    return Target(kind, f"{kind}:{name.lower()}", url, name, path)


def _is_page_of_old_name(kind: Kind, parts: list[str]) -> bool:
    """Whether a name without an owner is followed by one of its pages: `squad/viewer/train`."""
    pages = _DATASET_PAGE if kind is Kind.HUB_DATASET else _REPOSITORY_PAGE
    return kind in (Kind.HUB_MODEL, Kind.HUB_DATASET) and bool(pages.match("/".join(parts[1:])))


def _place(places: re.Pattern[str], parts: list[str]) -> str:
    """What follows a repository's name, if it names a place in it."""
    if not parts or ".." in parts or "." in parts:
        return ""
    match = places.match(_RAW.sub("blob/", "/".join(parts)))
    return match[0] if match and match[0].isprintable() else ""


def _with_path(base: str, path: str) -> str:
    return f"{base}/{quote(path, safe='/+@=,')}" if path else base
