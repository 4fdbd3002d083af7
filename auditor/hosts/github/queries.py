"""The GraphQL queries, and how their answers fill in what a repository knows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from auditor.hosts.base import file_of, join, moment, required, tree_of
from auditor.hosts.github.paths import DEFAULT
from auditor.hosts.github.repository import (
    MAX_BRANCHES,
    NEWEST,
    NOT_PUBLIC,
    Head,
    Repository,
    Versions,
    summarise,
)
from auditor.model import File, Observation, Release, Status, Tree
from auditor.net import Json

README_NAMES = ("README.md", "readme.md", "Readme.md", "README.rst")  # others cost a REST request
ROOM_FOR_DRAFTS = 2
MAX_ASSETS = 100

FRAGMENTS = {
    "Summary": f"""on Repository {{
  databaseId nameWithOwner stargazerCount isArchived isDisabled isLocked licenseInfo {{ spdxId }}
  defaultBranchRef {{ name target {{ ...Head }} }}
  releases(first: {NEWEST + ROOM_FOR_DRAFTS}, orderBy: {{field: CREATED_AT, direction: DESC}}) {{
    totalCount
    nodes {{
      tagName isDraft publishedAt releaseAssets(first: {MAX_ASSETS}) {{ nodes {{ name size }} }}
    }}
  }}
  tags: refs(
    refPrefix: "refs/tags/", first: {NEWEST}, orderBy: {{field: TAG_COMMIT_DATE, direction: DESC}}
  ) {{ nodes {{ name }} }}
  branches: refs(refPrefix: "refs/heads/", first: {MAX_BRANCHES}) {{
    nodes {{ name target {{ ...Head }} }}
  }}
}}""",
    "Head": """on GitObject {
  ... on Commit { oid committedDate }
  ... on Tag { target { ... on Commit { oid committedDate } } }
}""",
    "Levels": """on Tree {
  entries { name type size object { ... on Tree {
    entries { name type size object { ... on Tree { entries { name type size } } } }
  } } }
}""",
    "Text": "on Blob { text }",
    "Names": "on Tree { entries { name } }",
    "Owned": """on RepositoryOwner {
  repositories(
    first: 100, privacy: PUBLIC, ownerAffiliations: [OWNER],
    orderBy: {field: PUSHED_AT, direction: DESC}
  ) { nodes { nameWithOwner } }
}""",
}


@dataclass(frozen=True, slots=True)
class Ask:
    """One aliased field of a query. `#` in its text stands for its number in the batch."""

    field: str
    variables: dict[str, str]
    accept: Callable[[Json], None]
    on_timeout: Callable[[], None] = lambda: None


def query_of(operation: str, asks: list[Ask]) -> Json:
    variables = {
        f"{name}_{number}": value
        for number, ask in enumerate(asks)
        for name, value in ask.variables.items()
    }
    declared = " ".join(f"${name}: String!" for name in variables)
    fields = "".join(f"  r{n}: {ask.field.replace('#', f'_{n}')}\n" for n, ask in enumerate(asks))
    text = f"query {operation}({declared}) {{\n{fields}}}\n"
    for name, fragment in FRAGMENTS.items():  # GraphQL refuses a fragment that is not used
        text += f"fragment {name} {fragment}\n" if f"...{name}" in text else ""
    return {"operationName": operation, "query": text, "variables": variables}


def survey(
    repository: Repository, refs: list[str], with_files: bool, on_timeout: Callable[[], None]
) -> Ask:
    """The summary, the heads of `refs` and, if wanted, the files on the default branch."""
    objects = {f"ref{number}": (ref, "Head") for number, ref in enumerate(refs)}
    if with_files:
        objects |= _file_objects("HEAD", "")

    def accept(node: Json) -> None:
        if node["isPrivate"]:
            repository.known_summary = Observation(Status.MISSING, NOT_PUBLIC)
            return
        if node["isDisabled"] or node["isLocked"]:  # only REST says what a reader then gets
            return
        default, licence = node["defaultBranchRef"], node["licenseInfo"]
        summary = summarise(
            repository.name,
            number=node["databaseId"],
            name=node["nameWithOwner"],
            stars=node["stargazerCount"],
            licence=licence and (licence["spdxId"] or "NOASSERTION"),
            archived=node["isArchived"],
            default_branch=default and default["name"],
        )
        branches = {
            required(str, it["name"]): _head(it["target"]) for it in node["branches"]["nodes"]
        }
        heads = branches | {ref: _head(node[f"ref{n}"]) for n, ref in enumerate(refs)}
        heads[DEFAULT] = head = default and _head(default["target"])
        versions = _versions(node)
        if with_files and head:
            _accept_files(repository, node, head.commit, "")
        repository.known_summary, repository.known_versions = summary, versions
        repository.known_branches = list(branches)
        repository.known_heads |= heads
        repository.surveyed = True

    return _about(repository, "isPrivate ...Summary", objects, accept, on_timeout)


def files(repository: Repository, commit: str, folder: str, on_timeout: Callable[[], None]) -> Ask:
    def accept(node: Json) -> None:
        _accept_files(repository, node, commit, folder)

    return _about(repository, "isPrivate", _file_objects(commit, folder), accept, on_timeout)


def owned(login: str, accept: Callable[[list[str]], None]) -> Ask:
    def accept_node(node: Json) -> None:
        rows = node["repositories"]["nodes"] if node else []
        accept([required(str, row["nameWithOwner"]) for row in rows])

    return Ask("repositoryOwner(login: $login#) { ...Owned }", {"login": login}, accept_node)


def _about(
    repository: Repository,
    fields: str,
    objects: dict[str, tuple[str, str]],
    accept: Callable[[Json], None],
    on_timeout: Callable[[], None],
) -> Ask:
    owner, name = repository.name.split("/")
    variables = {"owner": owner, "name": name}
    for alias, (expression, fragment) in objects.items():
        if (expression, fragment) in _ON_DEFAULT_BRANCH:  # what a link says is always a variable
            fields += f' {alias}: object(expression: "{expression}") {{ ...{fragment} }}'
        else:
            fields += f" {alias}: object(expression: ${alias}#) {{ ...{fragment} }}"
            variables[alias] = expression
    field = f"repository(owner: $owner#, name: $name#) {{ {fields} }}"
    return Ask(field, variables, accept, on_timeout)


def _file_objects(commit: str, folder: str) -> dict[str, tuple[str, str]]:
    objects = {"tree": (f"{commit}:{folder}", "Levels")}
    for number, name in enumerate(README_NAMES):
        objects[f"readme{number}"] = f"{commit}:{join(folder, name)}", "Text"
    return objects | ({"root": (f"{commit}:", "Names")} if folder else {})


_ON_DEFAULT_BRANCH = frozenset(_file_objects("HEAD", "").values())


def _accept_files(repository: Repository, node: Json, commit: str, folder: str) -> None:
    tree: Tree | None = None
    if "entries" in (node["tree"] or {}):
        found = list(_walk(node["tree"]["entries"], ""))
        root = node["root"]["entries"] if folder else []
        root_names = [required(str, entry["name"]) for entry in root]
        tree = tree_of(filter(None, found), None not in found, root_names)
    for number, name in enumerate(README_NAMES):
        if (text := (node[f"readme{number}"] or {}).get("text")) is not None:
            repository.known_texts[commit, join(folder, name)] = required(str, text)
    if tree or folder:
        repository.known_trees[commit, folder] = tree


def _walk(entries: Json, folder: str) -> Iterator[File | None]:
    """None stands for a folder below the levels that were asked for."""
    for entry in required(list, entries):
        path = join(folder, entry["name"])
        if entry["type"] == "blob":
            yield file_of(path, entry["size"])
        elif entry["type"] == "commit":
            yield File(path, submodule=True)
        elif entry.get("object"):
            yield from _walk(entry["object"]["entries"], path)
        else:
            yield None


def _head(node: Json) -> Head | None:
    """Raises for a tag of a tag, which is thus left to REST."""
    if not node:
        return None
    commit = node.get("target", node)
    return Head(required(str, commit["oid"]), moment(commit["committedDate"]))


def _versions(node: Json) -> Versions:
    rows = node["releases"]["nodes"]
    published = [
        Release(
            required(str, row["tagName"]),
            moment(row["publishedAt"]),
            tuple(file_of(it["name"], it["size"]) for it in row["releaseAssets"]["nodes"]),
        )
        for row in rows
        if not row["isDraft"]
    ]
    count = required(int, node["releases"]["totalCount"]) - (len(rows) - len(published))
    tags = tuple(required(str, row["name"]) for row in node["tags"]["nodes"])
    return Versions(tuple(published[:NEWEST]), count, tags)
