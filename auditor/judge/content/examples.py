"""Made-up repositories that only the examples of the content rules need."""

from auditor.common.rules import Example, Files

SITE: Files = {"index.html": 20_000, "static/site.css": 3000, "static/slider.js": 2000}
SOON = "The code is coming soon."


def repository(text: str, *files: Files) -> Files:
    """These files, and a README with a title and this text."""
    beside = {path: it for some in files for path, it in some.items()}
    return {"README.md": f"# Tidewater\n{text}", **beside}


def numbered(path: str, count: int) -> Files:
    return {path.format(number): 50_000 for number in range(count)}


def on_hub(name: str, files: Files) -> Example:
    return Example(f"Our work is available at https://huggingface.co/{name}.", files)
