"""The values that every wing shares. Immutable, and free of I/O."""

from auditor.model.collection import ListedLink, Listing, Overview
from auditor.model.errors import AuditError
from auditor.model.facts import (
    Anchor,
    File,
    Observation,
    RecoveryHints,
    Release,
    ResourceType,
    Status,
    Tree,
)
from auditor.model.findings import (
    LACKING,
    Action,
    Artifact,
    Assessment,
    Case,
    Cause,
    Check,
    Content,
    Contents,
    Delivery,
    ItemCorrection,
    ItemFinding,
    Override,
    OverridesFile,
    PaperOverrides,
    Verdict,
)
from auditor.model.history import (
    FIRST_COMMIT,
    GONE,
    LOSSES,
    Answer,
    Change,
    ChangeKind,
    Event,
    Watch,
)
from auditor.model.papers import (
    FURTHER_ON,
    HUB_ITEMS,
    REFERENCES,
    Claim,
    FoundIn,
    Item,
    Kind,
    Link,
    Mentions,
    Offer,
    Paper,
    Passage,
    Record,
    Role,
    Statement,
    Step,
    Target,
    distinct,
)
from auditor.model.policy import Compliance, PolicyResult, Requirement
from auditor.model.progress import Allowance, Progress
from auditor.model.times import earlier, fresh_since, timestamp
