import pytest

from auditor.hosts.packages import named_by
from auditor.net.transport import Transient
from tests.net.fakes import reply

PYPI = "https://pypi.org/project/tide/"
CRAN = "https://cran.r-project.org/package=tide"
CHECK = reply(200, "<title>Client Challenge</title>")


@pytest.mark.parametrize(
    ("url", "name"),
    [
        (f"{PYPI}1.2.0/#files", "tide"),
        ("https://pypi.python.org/pypi/tide", "tide"),
        ("https://CRAN.R-project.org/package=tide.maps", "tide.maps"),
        ("https://cran.r-project.org/web/packages/tide/index.html", "tide"),
        ("https://www.bioconductor.org/packages/release/bioc/html/tide.html", "tide"),
        ("https://bioconductor.org/packages/tide/", "tide"),
        ("https://bioconductor.org/packages/release/", None),
        ("https://bioconductor.org/packages/release/data/experiment/html/tide.html", None),
        ("https://cran.r-project.org/web/packages/index.html", None),
        ("https://cran.r-project.org/web/packages/tide/vignettes/use.html", None),
        ("https://pypi.org/user/ann/", None),
    ],
)
def test_addresses(url, name):
    package = named_by(url)
    assert (package and package.name) == name


def test_a_package_is_read_from_its_page(lab):
    lab.on("", reply(200, "<table><tr><td>License:<td>GPL-3<tr><td>NeedsCompilation:<td>no"))
    seen = lab.see(CRAN)
    assert (seen.place, seen.name, seen.license, lab.asked()) == (
        "package",
        "tide",
        "GPL-3",
        [CRAN],
    )


def test_a_retired_package_keeps_its_source(lab):
    lab.on("", reply(200, "<p>Package ‘tide’ was removed from the CRAN repository."))
    seen = lab.see(CRAN)
    assert (seen.status, seen.place, seen.archived) == ("available", "package", True)


@pytest.mark.parametrize(
    ("page", "index", "status", "place"),
    [
        (CHECK, reply(200, {"info": {"name": "tide"}, "urls": [{}]}), "available", "package"),
        (CHECK, reply(200, {"info": {"name": "tide"}, "urls": []}), "available", "page"),
        (CHECK, reply(404, {"message": "Not Found"}), "missing", None),
        (CHECK, reply(503), "unknown", None),
        (reply(200, "<title>tide</title>"), reply(503), "available", "package"),
    ],
)
def test_the_index_answers_where_the_page_does_not(lab, page, index, status, place):
    lab.on("", page)
    lab.on("/json$", index)
    seen = lab.see(PYPI)
    assert (seen.status, seen.place) == (status, place)


def test_a_copy_of_the_index_shows_presence_but_not_absence(lab):
    lab.on("", Transient("No connection."))
    lab.on("crandb", reply(200, {"Package": "tide", "License": "GPL-2"}))
    assert lab.see(CRAN).license == "GPL-2"
    lab.on("crandb", reply(404, {"error": "not_found"}))
    assert lab.see(CRAN).status == "unknown"
