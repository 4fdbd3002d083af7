import pytest

from auditor.mentions import target_of


@pytest.mark.parametrize(
    ("url", "key", "path"),
    [
        ("http://www.GitHub.com/Reef/Tide.git/", "github:reef/tide", ""),
        ("https://github.com/reef/tide?tab=readme#top", "github:reef/tide", ""),
        ("https://github.com/reef/tide/issues/3", "github:reef/tide", ""),
        ("https://github.com/reef/tide/tree/v2/my%20src", "github:reef/tide", "tree/v2/my src"),
        ("https://github.com/reef/tide/pull/7/files", "github:reef/tide", "pull/7"),
        ("https://github.com/reef/tide/tree/../../x", "github:reef/tide", ""),
        ("git@github.com:reef/tide.git", "github:reef/tide", ""),
        ("https://raw.githubusercontent.com/reef/tide/v1/a", "github:reef/tide", "blob/v1/a"),
        ("https://nbviewer.org/github/reef/tide/blob/v1/a", "github:reef/tide", "blob/v1/a"),
        ("https://github.com/orgs/reef/repositories", "github:reef", ""),
        ("https://github.com/topics/tide", "web:github.com/topics/tide", ""),
        ("https://github.com.reef.example/a/b", "web:github.com.reef.example/a/b", ""),
        ("https://hf.co/reef/Tide-7B/tree/main", "hf-model:reef/tide-7b", "tree/main"),
        ("https://huggingface.co/datasets/reef/tide/viewer", "hf-dataset:reef/tide", ""),
        ("https://huggingface.co/datasets/tide/viewer/plain_text", "hf-dataset:tide", ""),
        ("https://huggingface.co/datasets/viewer/?dataset=tide", "hf-dataset:tide", ""),
        ("https://huggingface.co/datasets/tide/discussions/3", "hf-dataset:tide", ""),
        (
            "https://huggingface.co/datasets/reef/viewer/tree/v1",
            "hf-dataset:reef/viewer",
            "tree/v1",
        ),
        ("https://huggingface.co/spaces/reef/tide", "hf-space:reef/tide", ""),
        ("https://huggingface.co/collections/reef/all-1a", "hf-collection:reef/all-1a", ""),
        ("https://huggingface.co/reef/models", "hf-owner:reef", ""),
        ("https://codeberg.org/reef/tide%5Fnet", "web:codeberg.org/reef/tide_net", ""),
        ("https://huggingface.co/docs/hub", "web:huggingface.co/docs/hub", ""),
        ("https://www.Reef.example/Tide/?a=1#b", "web:reef.example/tide", ""),
    ],
)
def test_an_address_names_its_place(url, key, path):
    target = target_of(url)
    assert (target.key, target.path) == (key, path)


def test_a_page_keeps_its_query_and_loses_tracking_and_credentials():
    target = target_of("https://me:secret@reef.example/Get?id=4&utm_source=x#top")
    assert target.url == "https://reef.example/Get?id=4"


@pytest.mark.parametrize(
    "url", ["", "ftp://reef.example/a", "https://", "https://reef", "https://a.example:99999/"]
)
def test_what_is_no_usable_address_has_no_target(url):
    assert target_of(url) is None
