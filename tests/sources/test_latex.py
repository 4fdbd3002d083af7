import gzip

import pytest

from auditor.model import REFERENCES, FoundIn, Passage
from auditor.sources import tex

LINK = "https://github.com/example-lab/tide_water"


def document(body, preamble=""):
    return (
        f"\\documentclass{{article}}{preamble}\n\\title{{Tides}}\n"
        f"\\begin{{document}}\n{body}\n\\end{{document}}\nLeft over."
    )


def test_the_parts_of_a_paper(read):
    body = r"""\begin{abstract}We present \name.\end{abstract}
        \section{Start}\label{s} Code is \emph{free}\footnote{\repo{tide\_water}}.
        \begin{thebibliography}{9}\bibitem{a} Reed.\end{thebibliography}"""
    macros = r"\def\name{Tide}\newcommand{\repo}[1]{\url{https://github.com/example-lab/#1}}"
    paper = read("2501.00007.tex", document(body, macros)).paper
    assert (paper.title, paper.arxiv_id) == ("Tides", "2501.00007")
    assert paper.passages == (
        Passage(FoundIn.ABSTRACT, "We present Tide."),
        Passage(FoundIn.FULLTEXT, f"# Start\n\nCode is free\\footnote{{\\url{{{LINK}}}}}."),
        Passage(FoundIn.FULLTEXT, "[a] Reed.", REFERENCES),
    )


@pytest.mark.parametrize(
    "hidden",
    [
        "% HIDDEN\n",
        r"\iffalse HIDDEN \fi",
        r"\begin{comment}HIDDEN\end{comment}",
        r"\newif\ifanon \anonfalse \ifanon HIDDEN \else\fi",
        r"\newcommand{\aside}[1]{}\aside{HIDDEN}",
    ],
)
def test_what_is_not_printed_is_not_read(read, hidden):
    [passage] = read("a.tex", document(f"5\\% more. {hidden} The end.")).paper.passages
    assert passage.text.split() == ["5%", "more.", "The", "end."]


def test_a_project_is_one_paper(write, read):
    write("p/paper.tex", document(r"\input{parts/one} \include{parts/one.tex}"))
    write("p/parts/one.tex", r"One. \input{parts/two}")
    write("p/parts/two.tex", r"Two. \input{paper}")
    write("p/refs.bib", "@misc{a, title={Cited}}")
    write("p/figure.pdf", "%PDF-1.4")
    assert read("p").paper.passages == (Passage(FoundIn.FULLTEXT, "One. Two."),)


def test_a_folder_may_hold_packed_sources(write, read):
    write("p/a.tex.gz", gzip.compress(document("One.").encode()))
    assert read("p").titles == ["Tides"]


@pytest.mark.parametrize("name", ["../private", "{folder}/private.tex", "linked"])
def test_input_stays_in_the_papers_folder(write, read, tmp_path, name):
    write("private.tex", "PRIVATE")
    write("p/a.tex", document(f"Open. \\input{{{name.format(folder=tmp_path)}}}"))
    (tmp_path / "p/linked.tex").symlink_to(tmp_path / "private.tex")
    [paper], [warning] = read("p/a.tex")
    assert paper.passages[0].text == "Open."
    assert warning.startswith("p/a.tex:4: ") and "leaves the paper's folder" in warning


@pytest.mark.parametrize("name", ["gone", "x" * 300, "loop"])
def test_an_input_that_cannot_be_found_costs_only_itself(write, read, tmp_path, name):
    (tmp_path / "loop.tex").symlink_to(tmp_path / "loop.tex")
    [paper], [warning] = read("a.tex", document(f"Open. \\input{{{name}}}"))
    assert paper.passages[0].text == "Open." and "names no file" in warning


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (r"$\frac{1}{2}$ and $\frac12$", "1/2 and 1/2"),
        (r"$\frac{n+1}{2k}$", "(n+1)/(2k)"),
        (r"$\binom{n}{2}$ pairs", "C(n, 2) pairs"),
        (r"$\sqrt{n}$, $\sqrt{n+1}$, $\sqrt[3]{n}$", "√n, √(n+1), n^(1/3)"),
        (r"$10^{-6}$, $2^{n+1}$, $x_{12}$, $L^2$", "10^-6, 2^(n+1), x_12, L^2"),
        (r"10\textsuperscript{6}", "10^6"),
        (r"$\frac{1}{\sqrt{\epsilon}}$", "1/(√ϵ)"),
    ],
)
def test_formulas_keep_their_meaning(markup, text):
    assert tex.plain_text(markup) == text


@pytest.mark.parametrize("markup", [r"a.org/b\protect\_c", r"a.org/b\protect _c"])
def test_protect_leaves_an_address_whole(markup):
    assert tex.readable(markup) == "a.org/b_c"


@pytest.mark.parametrize(
    "markup",
    [
        r"\dataavailability{Ask us.}",
        r"\bmhead{Data availability}Ask us.",
        r"\begin{dataavailability}Ask us.\end{dataavailability}",
    ],
)
def test_a_templates_statement_gets_its_heading(markup):
    assert tex.readable(markup).strip() == "# Data availability\n\nAsk us."


def test_cited_works_come_from_the_bib_file_if_there_is_no_bbl(write, read):
    write("refs.bib", '@misc{a, title = {{T}ides}, doi = "10.99999/a_b"}\n@misc{b, title = {Kelp}}')
    text = r"\documentclass{article}\begin{document}See \citep{a}.\bibliography{refs,gone}"
    references = read("main.tex", text).paper.passages[-1]
    assert references.text == r"[a] Tides. \url{https://doi.org/10.99999/a_b}"
