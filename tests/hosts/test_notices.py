"""Pages that load, and yet are not what was linked."""

import pytest

from tests.driver import GH
from tests.net.fakes import reply
from tests.standin import Page

SITE = "https://lab.example/~ann/tide"
DRIVE = "https://drive.google.com/file/d/1ab/view"
GEO = "https://www.ncbi.nlm.nih.gov/geo/query/acc.cgi?acc=GSE999001"
PROSE = "<p>We map tidal flats with a small drone, and compare the maps with surveys.</p>" * 30
DISABLED = '<script>page={"edison_page_name":"shared_link_disabled"}</script>'
MENU = f"<nav>{PROSE}</nav>"


def status(lab, html, url=SITE, code=200):
    lab.on("", reply(code, html))
    return lab.see(url).status


@pytest.mark.parametrize(
    "html",
    [
        "<title>404</title>",
        "404 page not found",
        "<title>Harbour: Page not found</title>",
        "<h1>Harbour Lab</h1><h2>404</h2><p>Try the menu.",
        "<p>抱歉，您访问的页面不存在",
        "<title>Domain for sale</title><p>Buy it now at a fair price.",
        "<title>Error 404 (Not Found)!</title>",
        f"<title>Page not found | Harbour University</title>{MENU}",
        "<title>Harbour</title><h1>Oops! That page can’t be found.</h1>",
        "<title>Harbour</title><p>Sorry, the page you are looking for does not exist.</p>",
        "<p>The requested URL /~ann/tide was not found on this server.",
        "<title>Seite nicht gefunden – Hafen</title>",
        "<title>页面不存在_港口大学</title>",
        "<title>tide.example is for sale</title>",
        "<title>tide.example</title><p>This domain may be for sale. Related searches",
        "<h1>This domain has expired</h1>",
    ],
)
def test_a_plain_notice_is_believed(lab, html):
    lab.on("", reply(200, html))
    seen = lab.see(SITE)
    assert seen.status == "missing" and seen.notice in html and seen.notice in seen.reason


@pytest.mark.parametrize(
    "html",
    [
        f"<title>404 Not Found | Ann's notes</title>{PROSE}",
        "<title>Welcome to nginx!</title>",
        "<title>Account Suspended</title>",
        '<script>window.location.href="/lander"</script>',
    ],
)
def test_a_page_that_only_looks_gone_is_unknown(lab, html):
    assert status(lab, html) == "unknown"


@pytest.mark.parametrize(
    "html",
    [
        "",
        "<title>Page Not Found: link rot in science</title>",
        "<title>Tide-404</title><h1>404 tidal flats</h1>",
        "<title>Lost and not found</title>",
        "<title>CS - 410 - Text mining</title>",
        f"<h1>This page no longer exists</h1><p>The code is now <a href={GH}/lab/tide>here</a>.",
        "<h1>Tide</h1><p>The file was deleted by accident, and is back.",
        "<title>Tide</title><h1>Tide</h1><div hidden><h1>Page not found</h1></div>",
        '<title>Tide</title><div style="display: none"><h1>404</h1></div><div id="app"></div>',
        "<title>Tide</title><script>alert('Page not found')</script>",
        "<title>Tide</title><p>If the file does not exist, the script makes it.</p>",
        "<title>Tide</title><h1>Tide</h1><h2>Error</h2><p>Coming soon",
        f"<title>Parked domains</title><p>A third say: this domain is for sale.</p>{PROSE}",
        "<title>Tide</title><p>You need access to a GPU.</p>",
        "<title>Login</title><p>A dataset of failed logins.</p>",
    ],
)
def test_a_working_page_is_not_accused(lab, html):
    assert status(lab, html) == "available"


@pytest.mark.parametrize(
    ("url", "code", "html", "expected"),
    [
        (
            "https://www.dropbox.com/s/1/a.zip",
            200,
            "<title>Dropbox - Link Expired</title>",
            "missing",
        ),
        ("https://www.dropbox.com/s/1/a.zip", 200, "<title>Dropbox - Error</title>", "unknown"),
        ("https://www.dropbox.com/s/1/a.zip", 200, DISABLED, "missing"),
        ("https://mega.nz/file/1ab", 200, "<title>MEGA</title>", "skipped"),
        ("https://lab.sharepoint.com/:u:/g/1", 200, "<p>很抱歉，此链接已过期。", "missing"),
        (DRIVE, 200, "<title>Google Drive - Quota exceeded</title>", "unknown"),
        (DRIVE, 200, "<p>Too many users have viewed or downloaded this file recently.", "unknown"),
        ("https://pan.baidu.com/s/1ab", 200, "<p>啊哦，分享的文件已经被取消了", "missing"),
        ("https://pan.baidu.com/s/1ab", 200, "<title>百度网盘 请输入提取码</title>", "available"),
        ("https://1drv.ms/u/s1", 200, "<h1>This item might not exist or is gone</h1>", "unknown"),
        ("https://lab.sharepoint.com/:u:/g/1", 200, "<p>This link has been removed.", "missing"),
        (DRIVE, 200, "<p>Sorry, the file you have requested does not exist.", "missing"),
        (DRIVE, 200, "<p>No preview available. File is in owner's trash.", "missing"),
        (
            DRIVE,
            200,
            "<p>The owner hasn't given you permission to download this file.",
            "restricted",
        ),
        (DRIVE, 200, "<p>Sorry, unable to open the file at this time.", "unknown"),
        (DRIVE, 200, "<p>Our systems have detected unusual traffic.", "unknown"),
        ("https://1drv.ms/u/s1", 200, "<h1>此项目可能不存在或不再可用</h1>", "unknown"),
        (DRIVE, 200, "<title>Google Drive - Virus scan warning</title>", "available"),
        (DRIVE, 200, "<title>error.zip - Google Drive</title><a>Sign in</a>", "available"),
        (DRIVE, 200, "<title>Error - Google Drive</title>", "unknown"),
        (DRIVE, 200, "<title>Sign in - Google Accounts</title>", "restricted"),
        (DRIVE, 403, "<title>Access Denied</title><h1>You need access</h1>", "restricted"),
        (DRIVE, 403, "<title>Sorry...</title><p>Your network sends automated queries.", "unknown"),
        (SITE, 200, "<title>Log in | Harbour</title><input type=password>", "restricted"),
        (GEO, 200, f'{PROSE}Accession "GSE999001" is currently private.', "restricted"),
        (GEO, 200, 'Could not find a public or private accession "GSE999001"', "missing"),
        (GEO, 200, "Public on May 1. Accession GSE999001 is currently private.", "available"),
    ],
)
def test_drives_and_databases(lab, url, code, html, expected):
    assert status(lab, html, url, code) == expected


def test_a_notice_in_plain_text(lab):
    lab.on("", reply(200, "404 page not found\n", {"content-type": "text/plain"}))
    assert lab.see(SITE).status == "missing"


def test_little_of_a_download_is_read(lab):
    lab.on("", reply(200, b"PK" * 2**20))
    assert lab.see("https://www.dropbox.com/s/1/tide.zip?dl=1").status == "available"
    assert [request.most_bytes for request in lab.transport.sent] == [128 * 1024]


def test_a_dropbox_link_with_a_password(lab):
    lab.on("", reply(302, "", {"location": "/sm/password?cont=1"}))
    assert lab.see("https://www.dropbox.com/s/1/tide.zip").status == "restricted"


def test_a_guest_of_sharepoint_is_not_taken_to_need_a_login(lab):
    lab.on("", reply(302, "", {"location": "https://login.microsoftonline.com/"}))
    lab.on("/:f:/", reply(302, "", {"location": "/personal/ann/onedrive.aspx?id=1&ga=1"}))
    assert lab.see("https://lab-my.sharepoint.com/:f:/g/personal/ann/1").status == "available"
    assert lab.see("https://lab-my.sharepoint.com/personal/ann/1").status == "restricted"


@pytest.mark.parametrize(
    ("start", "end", "expected"),
    [
        ("lab.example/~ann/code.tar.gz", "harbour.example", "unknown"),
        ("lab.example/tide.zip", "tide.example", "unknown"),
        ("lab.example/~ann/tide", "harbour.example/en/index.html", "unknown"),
        ("lab.example/~ann/tide", "lab.example", "unknown"),
        ("lab.example/~ann/tide", "lab.example/errors/404.html", "unknown"),
        ("lab.example/~ann/tide", "tide.example", "available"),
        ("lab.example/~ann/tide", "harbour.example/ann/flats", "available"),
        ("lab.example/index.html", "harbour.example", "available"),
        ("1drv.ms/u/s!1ab", "onedrive.live.com?redeem=1ab", "available"),
        ("lab.example/~ann/tide", "harbour.example?page_id=7", "available"),
        ("bit.ly/3aB1", "harbour.example", "available"),
        ("tide.example", "www.hugedomains.com/domain_profile.cfm", "missing"),
    ],
)
def test_where_a_link_lands(lab, start, end, expected):
    lab.world.pages[start] = Page(status=301, headers={"location": f"https://{end}"})
    lab.world.pages[end.partition("?")[0]] = Page("<title>Welcome</title>")
    assert lab.see(f"https://{start}").status == expected
