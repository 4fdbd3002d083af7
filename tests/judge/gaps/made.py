"""Made-up repositories, read as a host would hand them over."""

from auditor import judge


def readme(commands, prose=""):
    return f"# Tidewater\n\n{prose}\n```sh\n{commands}\n```\n"


def facts(files, folder=""):
    """`None` for a text is a submodule, or a file that was not read."""
    texts = {p: text for p, text in files.items() if text is not None and judge.is_wanted_source(p)}
    return judge.read_source(list(files), texts, folder, "lab/tidewater-code")


def missing(files, folder=""):
    return [gap.missing for gap in facts(files, folder).gaps]
