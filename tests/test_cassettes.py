"""The shipped cassettes: played by `--replay`, and through respx to the live client."""

import asyncio
import json

import httpx
import pytest
import respx

import auditor as library
from auditor.model import Verdict
from auditor.net.cassette import decode
from cassettes.record import EXAMPLE, HUB_MODELS, NOTE
from tests.driver import HF, ROOT, artifact

TAPES = ROOT / "cassettes"


def files_in(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.fixture
def live_audit(tmp_path, monkeypatch):
    """Audits with no cassette, while respx answers from one."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GITHUB_TOKEN", "a-token")
    monkeypatch.setenv("HTTPS_PROXY", "http://127.0.0.1:9")  # so that no name is resolved

    def audit(papers, tape):
        recorded = [json.loads(path.read_bytes()) for path in (TAPES / tape).glob("*/*.json")]

        def answer(request):
            sent = json.loads(request.content or "{}").get("variables")
            [response] = [
                it["response"]
                for it in recorded
                if it["request"]["url"] == request.url
                and it["request"].get("json", {}).get("variables") == sent
            ]
            reply = decode(str(request.url), response)
            return httpx.Response(reply.status, headers=reply.headers, content=reply.body)

        with respx.mock as router:
            router.route().mock(side_effect=answer)
            return asyncio.run(library.audit_papers(papers))

    return audit


def test_the_committed_reports_are_current_and_show_every_verdict(auditor):
    auditor.token = None
    auditor("run", EXAMPLE, "--deep", "--replay", TAPES / "example")
    assert files_in(auditor.folder / "reports") == files_in(ROOT / "reports"), "run `make example`"
    assert all(NOTE in page for page in auditor.reports().values())
    assert {paper["verdict"] for paper in auditor.export()} == set(Verdict)
    assert not auditor.web.log
    assert any(it["gaps"] for paper in auditor.export() for it in paper["artifacts"])


def test_the_live_client_reads_the_example_as_the_replay_does(live_audit, tmp_path):
    papers = tmp_path / "papers.jsonl"  # a project page's repository may join any live batch
    lines = EXAMPLE.read_text("utf-8").splitlines(keepends=True)
    papers.write_text("".join(line for line in lines if "huggingface.co" in line), "utf-8")
    assert [paper["verdict"] for paper in live_audit(papers, "example")] == [
        "available",
        "restricted",
    ]


def test_real_replies_of_the_hub_are_understood(live_audit, tmp_path):
    papers = tmp_path / "papers.txt"
    papers.write_text("\n\n".join(f"Our model is available at {HF}/{m}." for m in HUB_MODELS))
    models = list(map(artifact, live_audit(papers, "hub")))
    assert [(it["status"], it["content"], it["license"]) for it in models] == [
        ("available", "weights", "Apache-2.0")
    ] * 2
    assert all(it["stars"] > 100 and it["downloads"] > 1000 for it in models)


def test_no_cassette_holds_a_credential():
    recorded = b"".join(path.read_bytes() for path in TAPES.rglob("*.json")).lower()
    assert recorded and not any(w in recorded for w in (b"standin-token", b"bearer", b"cookie"))
