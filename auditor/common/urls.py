"""What kind of place an address is, going by its host and path."""

import re

from auditor.common.filetypes import BY_SUFFIX, FileType, suffix_of
from auditor.model import is_form


def _hosts(names: str) -> re.Pattern[str]:
    """Matches a bare address at any of these hosts, or below them."""
    return re.compile(rf"(?:[\w-]+\.){{0,4}}(?:{'|'.join(map(re.escape, names.split()))})(?!\w)")


DRIVES = _hosts(
    """drive.google.com drive.usercontent.google.com dropbox.com 1drv.ms onedrive.live.com
    sharepoint.com pan.baidu.com yun.baidu.com pan.quark.cn aliyundrive.com alipan.com weiyun.com
    mega.nz box.com mediafire.com disk.yandex yadi.sk wetransfer.com terabox.com"""
)
ARCHIVES = _hosts(
    """zenodo.org osf.io figshare.com kaggle.com datadryad.org dataverse data.mendeley.com
    physionet.org ieee-dataport.org codeocean.com modelscope.cn opendatalab.com openneuro.org
    pangaea.de scidb.cn synapse.org storage.googleapis.com amazonaws.com blob.core.windows.net
    pypi.org cran.r-project.org bioconductor.org doi.org/10.5281 doi.org/10.6084 doi.org/10.17605
    doi.org/10.7910 doi.org/10.5061 doi.org/10.17632 doi.org/10.24433 doi.org/10.21227"""
)
REVIEW_HOSTS = _hosts("anonymous.4open.science")
PAPERS = _hosts(
    """arxiv.org doi.org openreview.net aclanthology.org aclweb.org thecvf.com acm.org ieee.org
    mlr.press neurips.cc nips.cc springer.com sciencedirect.com nature.com aaai.org ijcai.org
    biorxiv.org semanticscholar.org usenix.org ecva.net jmlr.org wiley.com"""
)
FORGE = re.compile(
    r"(?:(?:github|gitee)\.com|gitlab\.[\w.-]+|git\.[\w.-]+|bitbucket\.org|codeberg\.org"
    r"|sourceforge\.net|anonymous\.4open\.science)/(?!user-attachments|orgs/|sponsors/|topics/)"
    r"[\w.-]+/[\w.-]+(?![\w.-]|/(?:assets|issues|actions|stargazers|workflows|discussions))"
)
HUB = re.compile(r"(?:huggingface\.co|hf\.co)/(?!papers/|spaces/|docs/|blog/|front/)[\w.-]+/[\w.-]")
DOWNLOADS = (FileType.WEIGHTS, FileType.DATA, FileType.ARCHIVE)


def bare(url: str) -> str:
    """In lower case, without scheme, `www.` or fragment."""
    return url.lower().split("://", 1)[-1].removeprefix("www.").partition("#")[0]


def host_of(url: str) -> str:
    return bare(url).partition("/")[0]


def file_type_at(url: str) -> FileType | None:
    """Of the file that the address names, if it names one."""
    path = bare(url).partition("?")[0].partition("/")[2]
    return BY_SUFFIX.get(suffix_of(path.rpartition("/")[2]))


def is_store(url: str) -> bool:
    """Whether files are kept there: a drive, a data archive, the Hub, a download."""
    address, file_type = bare(url), file_type_at(url)
    if (
        file_type in (FileType.MEDIA, FileType.DOCUMENT) or "/studios/" in address
    ):  # ModelScope's demos
        return False
    return file_type in DOWNLOADS or any(hosts.match(address) for hosts in (DRIVES, ARCHIVES, HUB))


def is_paper(url: str) -> bool:
    return bool(PAPERS.match(bare(url))) and not ARCHIVES.match(bare(url))


def offers_files(url: str) -> bool:
    return "/releases" in url or is_store(url) or is_form(url)


def is_repository(url: str) -> bool:
    return bool(FORGE.match(bare(url))) and file_type_at(url) not in (
        FileType.MEDIA,
        FileType.DOCUMENT,
    )
