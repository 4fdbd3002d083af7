"""The Hugging Face Hub: models, datasets, Spaces, collections and accounts."""

from auditor.hosts.huggingface.host import SECTIONS, observe, owned_by

__all__ = ["SECTIONS", "observe", "owned_by"]
