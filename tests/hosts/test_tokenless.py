"""GitHub and gitlab.com on sixty requests an hour."""

import pytest

from tests.driver import CODE, GH, SOON
from tests.hosts.lab import paths
from tests.net.fakes import reply
from tests.standin import Page, Release, Repo

RELEASES = [Release("v1", {"model.pt": 90_000_000})]
SPENT = reply(429, {"message": "Retry later"}, {"retry-after": "3000"})
GITLAB = "https://gitlab.com/lab/tide"


@pytest.fixture(autouse=True)
def no_token(lab, monkeypatch):
    lab.github_token = None
    monkeypatch.delenv("GITLAB_TOKEN", raising=False)


@pytest.fixture
def project(lab):
    project = {"id": 5, "path_with_namespace": "lab/tide", "star_count": 3, "visibility": "public"}
    lab.world.repos.append(Repo("lab/tide", CODE, host="gitlab.com", tags=["v1"]))
    lab.world.pages["gitlab.com/api/v4/projects/lab/tide"] = Page(project)
    lab.world.pages["gitlab.com/api/v4/projects/lab/tide/releases"] = Page([])
    return project


def test_releases_take_only_the_requests_that_are_left(lab):
    lab.world.repos += [Repo(f"lab/r{n}", CODE, releases=RELEASES) for n in range(50)]
    seen = [it.observation for it in lab.results([f"{GH}/lab/r{n}" for n in range(50)])]
    assert all(it.readme and it.tags == ("v1",) for it in seen) and not lab.client.unfinished
    assert [it.release_count for it in seen] == [1] * 10 + [None] * 40


def test_unread_releases_stand_as_they_were(lab):
    lab.world.repos.append(Repo("lab/tide", CODE, releases=RELEASES))
    before = lab.see(f"{GH}/lab/tide")
    lab.on("/releases", SPENT)
    assert before.releases and lab.see(f"{GH}/lab/tide", before) == before


def test_a_repository_is_not_called_empty_with_its_releases_unread(lab):
    lab.world.repos.append(Repo("lab/tide", SOON, releases=RELEASES))
    lab.on("/releases", SPENT)
    assert lab.see(f"{GH}/lab/tide").status == "unknown" and lab.client.unfinished


def test_rest_reads_what_git_refuses(lab):
    lab.world.repos.append(Repo("lab/tide", CODE))
    lab.web.git.refuses = True
    assert "train.py" in paths(lab.see(f"{GH}/lab/tide")) and not lab.client.unfinished


def test_gitlab_is_asked_only_for_what_git_lacks(lab, project):
    seen = lab.see(GITLAB, deep=True)
    assert (seen.stars, seen.tags, seen.readme) == (3, ("v1",), CODE["README.md"])
    assert seen.source and len(lab.asked("/api/")) == 2


def test_gitlab_is_read_on_when_the_allowance_is_spent(lab, project):
    before = lab.see(GITLAB)
    lab.on("/api/", SPENT)
    assert lab.see(GITLAB, before) == before and not lab.client.unfinished
    assert lab.see(f"{GITLAB}-gone").status == "unknown"
    assert "GITLAB_TOKEN" in lab.client.unfinished["gitlab.com"]


@pytest.mark.parametrize("git_refuses", [False, True])
def test_an_empty_project_is_known_without_the_flag(lab, project, git_refuses):
    lab.world.repos[0].files, lab.web.git.refuses = {}, git_refuses
    lab.on("/repository/commits", reply(200, []))
    assert lab.see(GITLAB).tree.files == ()


def test_what_only_the_gitlab_token_sees_is_missing(lab, project, monkeypatch):
    monkeypatch.setenv("GITLAB_TOKEN", "secret")
    assert lab.see(GITLAB).status == "available"
    assert {it.url for it in lab.transport.sent if it.token} == set(lab.asked("/api/"))
    project["visibility"] = "private"
    seen = lab.see(GITLAB)
    assert (seen.status, seen.stars) == ("missing", None)


def test_files_that_are_kept_to_members_are_asked_for_without_the_token(lab, project, monkeypatch):
    monkeypatch.setenv("GITLAB_TOKEN", "secret")
    project["repository_access_level"], lab.world.repos[0].state = "private", "private"
    assert lab.see(GITLAB).tree is None
    assert [it.url for it in lab.transport.sent if it.token] == lab.asked("license=true")


@pytest.mark.parametrize(("tag", "status"), [("v1", "available"), ("v2", "missing")])
def test_a_download_from_a_gitlab_release(lab, project, tag, status):
    assert lab.see(f"{GITLAB}/-/releases/{tag}/downloads/model.pt").status == status
