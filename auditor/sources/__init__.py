"""Reads papers from files, folders and addresses, and gives each as a `Record`."""

from auditor.sources.lookup.addresses import Address, AddressKind, parse_address
from auditor.sources.reader import Input, Reader

__all__ = ["Address", "AddressKind", "Input", "Reader", "parse_address"]
