import pytest

from auditor.common import urls
from auditor.common.sites import SITES, SiteKind, cues, site_of
from auditor.mentions import target_of


def test_every_row_is_found_by_its_addresses_and_holds_a_cue():
    for site in SITES:
        addresses = [f"https://www.{it.replace('*', 'lab.example')}/a" for it in site.domains]
        addresses += [f"https://dx.doi.org/{site.doi_prefix}/a"] if site.doi_prefix else []
        for address in addresses:
            assert site_of(address) is site
            assert any(cue in address for cue in cues(site.kind))


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("Zenodo.org/records/7", "Zenodo"),
        ("https://doi.org/10.5061%2Fdryad.a1", "Dryad"),
        ("https://doi.org/10.52810/a1", "DOI"),
        ("https://mira@gitlab.lab.example:8443/a/b", "GitLab"),
        ("https://docs.google.com/document/d/1", None),
        ("https://notzenodo.org/records/7", None),
        ("https://zenodo.org.lab.example/records/7", None),
        ("https://lab.example/?to=https://zenodo.org/records/7", None),
        ("https://zenodo.org@lab.example/", None),
        ("", None),
    ],
)
def test_a_site_is_known_by_whole_labels_of_the_host(url, name):
    assert getattr(site_of(url), "name", None) == name


QUESTIONS = ("is_repository", "is_archive", "is_store", "is_on_hub", "is_form", "is_paper")


@pytest.mark.parametrize(
    ("address", "answers"),
    [
        ("github.com/lab/tide/tree/main/src", "is_repository"),
        ("codeberg.org/lab/tide", "is_repository"),
        ("git.lab.example/lab/tide", "is_repository"),
        ("anonymous.4open.science/r/tide", "is_repository"),
        ("github.com/lab", ""),
        ("github.com/lab/tide/issues/3", ""),
        ("github.com/lab/tide/blob/main/plot.png", ""),
        ("docs.github.com/en/actions", ""),
        ("doi.org/10.4121/a1", "is_archive is_store"),
        ("doi.org/10.57967/hf/1", "is_archive is_store"),
        ("huggingface.co/lab/tide", "is_store is_on_hub"),
        ("huggingface.co/docs/hub", ""),
        ("huggingface.co/papers/2501.00001", "is_paper"),
        ("doi.org/10.1000/a1", "is_paper"),
        ("drive.google.com/file/d/1", "is_store"),
        ("lab.example/tide.ckpt", "is_store"),
        ("docs.google.com/forms/d/1", "is_form"),
        ("tally.so", ""),
    ],
)
def test_what_an_address_is(address, answers):
    assert [it for it in QUESTIONS if getattr(urls, it)(f"https://{address}")] == answers.split()


@pytest.mark.parametrize(
    ("address", "holds_artifacts", "is_literature"),
    [
        ("github.com/lab", True, False),
        ("gist.github.com/mira/1", True, False),
        ("pypi.org/project/tide", True, False),
        ("zenodo.org/records/7/files/notes.pdf", True, False),
        ("zenodo.org", False, False),
        ("github.com/features/actions", False, False),
        ("lab.example/tide.pdf", False, True),
        ("gnu.org/licenses/gpl-3.0", False, True),
    ],
)
def test_what_a_target_is(address, holds_artifacts, is_literature):
    target = target_of(f"https://{address}")
    assert urls.is_on_artifact_site(target) is holds_artifacts
    assert urls.is_literature(target) is is_literature


def test_a_cue_is_a_plain_string():
    assert not any("*" in cue for cue in cues(*SiteKind))


@pytest.mark.parametrize(
    ("url", "is_record"),
    [
        ("https://www.ncbi.nlm.nih.gov/geo/query/acc.cgi?acc=GSE999001", True),
        ("https://www.rcsb.org/structure/9ZZZ", True),
        ("https://www.ncbi.nlm.nih.gov/geo/", False),
        ("https://www.ncbi.nlm.nih.gov/projects/gap/cgi-bin/study.cgi?study_id=phs999001", True),
        ("https://www.ncbi.nlm.nih.gov/pmc/articles/PMC9000001", False),
    ],
)
def test_only_a_record_of_a_database_is_an_artifact(url, is_record):
    assert urls.is_on_artifact_site(target_of(url)) == urls.is_store(url) == is_record


def test_a_packages_doi_is_told_from_an_articles():
    assert site_of("https://doi.org/10.32614/CRAN.package.tide").kind is SiteKind.REGISTRY
    assert site_of("https://doi.org/10.32614/RJ-2031-001").kind is SiteKind.LITERATURE


def test_a_registration_is_no_artifact():
    assert urls.is_literature(target_of("https://clinicaltrials.gov/study/NCT09999999"))


@pytest.mark.parametrize(
    "wrapper",
    [
        "https://www.google.com/url?sa=D&q={}&sntz=1",
        "https://google.co.uk/url?url={}",
        "https://eur01.safelinks.protection.outlook.com/?url={}&data=05",
        "https://link.zhihu.com/?target={}",
    ],
)
def test_wrappers(wrapper):
    inner = "https%3A%2F%2Flab.example%2Fa%3Fb%3D1"
    assert urls.unwrapped(wrapper.format(inner)) == "https://lab.example/a?b=1"
    assert urls.unwrapped(wrapper.format("tides")) == wrapper.format("tides")
