"use strict";
// Outside text reaches the page only through textContent.
(() => {
  const PAGE_SIZE = 50;
  const MAX_LINKS = 4;
  const MAX_OPTIONS = 60;
  const FIELDS = ["q", "verdict", "host", "licence", "sort"];

  const byId = (id) => document.getElementById(id);
  const form = byId("filters");
  const fields = form.elements;
  const bars = [...document.querySelectorAll("[data-filter]")];
  const verdicts = new Map([...fields.verdict.options].map((it) => [it.value, it.dataset]));
  const figure = (number) => number.toLocaleString("en");
  const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

  const papers = JSON.parse(byId("data").textContent).map(
    ([id, path, title, verdict, summary, published, links]) => ({
      id, path, title, verdict, summary, published,
      links: links.map(([name, url, host, state, tone, licence, stars]) => (
        { name, url, host, state, tone, licence, stars }
      )),
      stars: links.reduce((most, link) => Math.max(most, link[6] ?? -1), -1),
      words: null,
    }),
  );

  const compare = (a, b) => (a > b) - (a < b);
  const alphabet = new Intl.Collator("en", { numeric: true });
  const comparisons = {
    title: (a, b) => alphabet.compare(a.title, b.title),
    newest: (a, b) => compare(b.published, a.published),
    oldest: (a, b) => compare(a.published || "~", b.published || "~"),
    stars: (a, b) => b.stars - a.stars,
  };
  const sorted = { "": papers };
  let found = papers;
  let page = 1;

  function offer(name, wanted) {
    const counts = new Map();
    for (const paper of papers) {
      for (const value of new Set(paper.links.map((link) => link[name]))) {
        if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
      }
    }
    [...counts]
      .sort((a, b) => b[1] - a[1] || compare(a[0], b[0]))
      .filter(([value], rank) => rank < MAX_OPTIONS || value === wanted)
      .forEach(([value, count]) => fields[name].add(new Option(`${value} (${figure(count)})`, value)));
  }

  function wordsOf(paper) {
    const links = paper.links.map((link) => `${link.name} ${link.url ?? ""}`);
    return (paper.words ??= folded([paper.title, paper.id, paper.published, ...links].join(" ")));
  }

  function select() {
    const [query, verdict, host, licence, sort] = FIELDS.map((name) => fields[name].value);
    const terms = folded(query).split(/\s+/).filter(Boolean);
    const wanted = verdict && (verdicts.get(verdict).verdicts ?? verdict).split(" ");
    const fits = (link) => (!host || link.host === host) && (!licence || link.licence === licence);
    sorted[sort] ??= [...papers].sort(comparisons[sort]);
    found = sorted[sort].filter(
      (paper) =>
        (!wanted || wanted.includes(paper.verdict)) &&
        (!(host || licence) || paper.links.some(fits)) &&
        terms.every((term) => wordsOf(paper).includes(term)),
    );
    // The links that a filter chose come first, or a long list could hide them.
    return (links) => [...links.filter(fits), ...links.filter((link) => !fits(link))];
  }

  function make(tag, className, ...children) {
    const element = document.createElement(tag);
    if (className) element.className = className;
    element.append(...children);
    return element;
  }

  function anchor(text, href) {
    return href ? Object.assign(make("a", "", text), { href }) : make("code", "", text);
  }

  function linkRow(link) {
    const stars = link.stars ? `★\u00a0${figure(link.stars)}` : "";
    const facts = [link.state, link.licence, stars].filter(Boolean).join(" · ");
    return make("li", link.tone, anchor(link.name, link.url), " ", make("small", "", facts));
  }

  function paperRow(paper, arrange) {
    const { label, tone, meaning } = verdicts.get(paper.verdict);
    const links = arrange(paper.links).slice(0, MAX_LINKS).map(linkRow);
    const more = paper.links.length - links.length;
    if (more) links.push(make("li", "more", make("small", "", `and ${figure(more)} more`)));
    const pill = Object.assign(make("span", `pill ${tone}`, label), { title: meaning });
    const heading = make("h2", "", anchor(paper.title, `${paper.path}.html`));
    return make(
      "li", "",
      make("div", "", pill, make("small", "", paper.published)),
      make("div", "", heading, make("p", "quiet", paper.summary)),
      make("ul", "links", ...links),
    );
  }

  function draw() {
    const arrange = select();
    const pages = Math.max(1, Math.ceil(found.length / PAGE_SIZE));
    page = Math.min(Math.max(page, 1), pages);
    const shown = found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
    byId("rows").replaceChildren(...shown.map((paper) => paperRow(paper, arrange)));

    const filtered = FIELDS.some((name) => name !== "sort" && fields[name].value);
    const total = `${figure(papers.length)} paper${papers.length === 1 ? "" : "s"}`;
    const meaning = verdicts.get(fields.verdict.value).meaning ?? "";
    byId("count").textContent = filtered ? `${figure(found.length)} of ${total}. ${meaning}` : total;
    byId("clear").hidden = !filtered;
    byId("pager").hidden = pages === 1;
    byId("place").textContent = `Page ${figure(page)} of ${figure(pages)}`;
    byId("previous").disabled = page === 1;
    byId("next").disabled = page === pages;
    for (const bar of bars) {
      bar.setAttribute("aria-pressed", fields[bar.dataset.filter].value === bar.value);
    }
  }

  // The view lives in the address, so that it can be shared, and is still there after Back.
  function show(number) {
    page = number;
    draw();
    const state = new URLSearchParams(
      FIELDS.map((name) => [name, fields[name].value]).filter(([, value]) => value),
    );
    if (page > 1) state.set("page", page);
    history.replaceState(null, "", `#${state}`);
  }

  function restore() {
    const state = new URLSearchParams(location.hash.slice(1));
    for (const name of FIELDS) {
      fields[name].value = state.get(name) ?? "";
      if (fields[name].selectedIndex === -1) fields[name].value = "";
    }
    page = parseInt(state.get("page"), 10) || 1;
    draw();
  }

  function turn(step) {
    show(page + step);
    byId("rows").querySelector("a").focus({ preventScroll: true });
    byId("papers").scrollIntoView();
  }

  const opening = new URLSearchParams(location.hash.slice(1));
  for (const name of ["host", "licence"]) offer(name, opening.get(name));
  for (const bar of bars) {
    const field = fields[bar.dataset.filter];
    bar.disabled = ![...field.options].some((option) => option.value === bar.value);
    bar.addEventListener("click", () => {
      field.value = field.value === bar.value ? "" : bar.value;
      show(1);
      byId("count").scrollIntoView({ block: "nearest" });
    });
  }
  form.addEventListener("input", () => show(1));
  form.addEventListener("submit", (event) => event.preventDefault());
  byId("previous").addEventListener("click", () => turn(-1));
  byId("next").addEventListener("click", () => turn(1));
  byId("clear").addEventListener("click", () => {
    for (const name of FIELDS) if (name !== "sort") fields[name].value = "";
    show(1);
    fields.q.focus();
  });
  document.querySelector(".skip").addEventListener("click", (event) => {
    event.preventDefault();
    fields.q.focus();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target === fields.q) return;
    event.preventDefault();
    fields.q.focus();
  });
  addEventListener("hashchange", restore);
  restore();
})();
