"""What a reader must fetch besides a repository. A deep reading checks it for dead ends."""

from auditor.common import urls
from auditor.common.filetypes import FileType
from auditor.judge import downloads
from auditor.judge.downloads import AddressInContext, Download
from auditor.judge.gaps.tree import SHELL_SUFFIXES, name_of
from auditor.judge.inventory import Inventory, once
from auditor.model.external import ExternalParts

MAX_FROM_SCRIPTS = 10
MAX_FROM_README = 10
WHOLE_FILES = (FileType.WEIGHTS, FileType.DATA, FileType.ARCHIVE)


def external(inventory: Inventory) -> ExternalParts:
    source = inventory.observation.source
    return source.external if source else ExternalParts()


def in_readme(inventory: Inventory) -> list[Download]:
    """The README's own weights and data."""
    own = (download for download in downloads.found_in(inventory) if download.is_own)
    return [
        download
        for download in own
        if not download.line.file and not downloads.lists_releases(download.url)
    ][:MAX_FROM_README]


@once
def in_scripts(inventory: Inventory) -> list[AddressInContext]:
    """What the shell scripts that the README names download, whoever made it."""
    found = []
    for address in downloads.addresses_in(inventory):
        line, readme = address.line, inventory.observation.readme or ""
        if not (line.file.endswith(SHELL_SUFFIXES) and name_of(line.file) in readme):
            continue
        # Any other address may be only the start of one, which the script completes.
        is_whole = downloads.COMMAND.search(line.lower) or "gdown " in line.lower
        is_whole = is_whole or urls.file_type_at(address.url) in WHOLE_FILES
        is_comment = "#" in line.text.partition(address.url)[0]
        if is_whole and not is_comment and downloads.may_hold_files(address):
            found.append(address)
    return found[:MAX_FROM_SCRIPTS]
