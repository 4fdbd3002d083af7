"""Files and addresses in, records out."""

from auditor.sources.lookup.addresses import Address, AddressKind, parse_address
from auditor.sources.reader import Reader, read_file

__all__ = ["Address", "AddressKind", "Reader", "parse_address", "read_file"]
