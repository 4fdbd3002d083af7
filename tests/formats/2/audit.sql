PRAGMA application_id = 1098212468;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'auditor','001_first_schema','2026-12-25 16:10:15.609467+00:00');
INSERT INTO "_sqlite_migrations" VALUES(2,'auditor','002_extra_fields','2026-12-25 16:10:15.624162+00:00');
CREATE TABLE aliases (
    alias TEXT NOT NULL,
    paper INTEGER NOT NULL REFERENCES papers (number),
    PRIMARY KEY (alias, paper)
) WITHOUT ROWID;
INSERT INTO "aliases" VALUES('doi:10.5555/anchor',2);
INSERT INTO "aliases" VALUES('opening:19b4b82e0fec46a7',1);
INSERT INTO "aliases" VALUES('opening:545ef99ade916cb2',2);
INSERT INTO "aliases" VALUES('opening:62e9fdf9954712a6',3);
INSERT INTO "aliases" VALUES('source:S-1',1);
INSERT INTO "aliases" VALUES('source:S-2',2);
INSERT INTO "aliases" VALUES('source:S-3',3);
INSERT INTO "aliases" VALUES('source:S-4',4);
INSERT INTO "aliases" VALUES('text:014018cc5717a24f',4);
INSERT INTO "aliases" VALUES('text:588cdc55691f914c',1);
INSERT INTO "aliases" VALUES('text:7974c61cb4b3ae8c',2);
INSERT INTO "aliases" VALUES('text:eb32dfa133dd4098',3);
INSERT INTO "aliases" VALUES('title:19974a282b2b7bca',1);
INSERT INTO "aliases" VALUES('title:802f4440dc47c226',3);
INSERT INTO "aliases" VALUES('title:edba2adc24f5ae83',4);
INSERT INTO "aliases" VALUES('title:f06df609aed50661',2);
CREATE TABLE blobs (
    id INTEGER PRIMARY KEY,
    sha256 BLOB NOT NULL UNIQUE,
    zlib BLOB NOT NULL
);
INSERT INTO "blobs" VALUES(1,X'A076F3F52ADCC5E5B3107AE2B1F3544C0887B783F6288E62919C10294FF7B854',X'789C458EB10AC3301043FFE5E6C33843689BADD08C5DBA1A53DCE61C5C6C5FB12F53C9BFC79440344A4F423FF0215285C1185073102752C26B916661D77717F42E56B268E0315E6FF751A509F07CB86FCE3ECCEA5339039EB43E92C41345559D27A15CB9B4C15EEFDA298BAD9FBEB11130485908A130CB33BBF4BF64D70D40D234A2');
INSERT INTO "blobs" VALUES(2,X'3EF2635F8299D6EDAD44EFA854ADDE5E7F0917049BBD5D365AD3ABCF9C396E60',X'789C537254C8CD4F49CDD15302000F8602E5');
INSERT INTO "blobs" VALUES(3,X'BD16A7F8FB02E87BD67795718E630996A8B7F65AD98FE2D87294AC9843C4A9F9',X'789C55CA410E84200C40D1BB743DCA9EADC7306652B00209B4064AE2C478F761EBF2BFFC1B907D94DAC0AE37F49AC142543D9B3526248DDDCD5E8AA10BCB9969CAE88CEBF2830F285D3AE645761AE585DF1009F7C461C088C4DF823524067B606EF46CCF1FDE8D290D');
INSERT INTO "blobs" VALUES(4,X'E690CC258917191D32E2C2FCF99CD9FD9BDDD1CD669D3337C0B6F01FCFCCA52B',X'789CAB564ACBCC492D56B28A8E560A727574F175D5CB4D51D23136D2494BCC294E8DD589562A2ACDD32BA854D231343246082695E657EAA71465A69540E4CC611A62759492F3730B72524B5295AC4A8A4A5375948AF2F34BE2F31273C1D6C4D60200438325DF');
INSERT INTO "blobs" VALUES(5,X'B98704E0B5E5590E862292EB2B0C83E92B15E4D756887471466E969EBE381E42',X'789C535256702ACDAF8CC98BC94B484828CE88C92BA82CC9C8CF53282ACDD32BA8048BC6E4290100182A0E62');
INSERT INTO "blobs" VALUES(6,X'3FE68E4DBF7E764889C3427B3B47B82089BC97526B45F9F9B6E0FBD1DA39787E',X'789C358F4B8AC3300C86EFA2B5933881D9E41CB39A528293B8AEA86205D92E2D21771FB950D0E67F7DA0036E28294F0BAF1E4618ECF0D3D8A1B1FD6F3F8CD6EAFD8181C44516CD0F086E4F305E0E78605C75B0614A18C3B4F15AC86BF58654415262BBBF551346D5BDF936359B0BBFDB8D59AAD405978A8A85E8BC1AC8E2307E8AD531E09F8E8ACBC8F1EB2CBCEDE4B362B3147F1A0898A722A4E87BCE7B1ABBAEBE337B092D4BE8FCCBD541436EEE1EDE53AB7D38FF019A5D5463');
INSERT INTO "blobs" VALUES(7,X'E46226710D274BBF02C2CA9CC749639CBD0165FBB0367ADE4EFC4574D6F1D1F1',X'789CAB564ACBCC492D56B28A8E560A727574F175D5CB4D51D231B2D0494BCC294E8DD589562A494D2C4E2DD22BC84B57D231360001A85CAC8E52727E6E414E6A49AA9255495169AA8E52517E7E497C5E622ED8C4D85A007D261EB9');
INSERT INTO "blobs" VALUES(8,X'79F252277F804993760A43C97E21763E480C0CFEC1020B39E116AB863D0EEA13',X'789C535256F04D2DC9C84F89C98BC973CE4F495548CECFCDCC4B5728CECFCFD38BC9530200BCF10B6C');
INSERT INTO "blobs" VALUES(9,X'A8B74D0F44DE8814DB688D4C85E5C719D7C4BF1C6D12B013B64EF649E11F9091',X'789CAB562ACE2F2D4A4E55B2AA564A4F2C2856B28A8ED5512A294ACCCCCBCC4B57B2CA2BCDC9D1514A2D4BCC294D2CC9CCCF838924E7E716E4A49600F5951495A6D6D602009E4E1A02');
INSERT INTO "blobs" VALUES(10,X'EF087AC450858E40357C08588488E00BFCDC97B0D734D461ADC1E766615F7FB2',X'789C5D4ECB8EC2300CFC179F43951671D87E07A745150AC52DD1BA4914C748A8EABFE374C51ED6F265C6F3F00A93CF5CAE63BC23F4D0D9EE74B0DDC1B6E7B6EBADD5FD060319091D23437F59A1B85995CF56F92437F2FCC0FB9FF5F8DFEA98B154E30516EDA02615305F761F3339621C866D3035B5AA6AAE228E92477D6885D9A5DFDA1F1F6ACDE2997D98AF1A26845A3079AA9F67094D7A29261F14B7E6A3D4DB4DE2AB5962CC15AA234A8D0A42B43767E7C32EAC8C017C3A12577C0C1F668C4B222C1A5BB2E0B6BD0104BE6243');
INSERT INTO "blobs" VALUES(11,X'D299AE6665C03647C084C0A018D17144976174CDFC20105B6078E9AD12882734',X'789C358C4D0A83301085EF32EB2831D08DE7E8AAA548AA5186261949320509DEBD9382F036DFFBABB062CA659A69713082D1E6D669D3E9E13E98516BD1031464E2344B5E61B37B86F159E183719141C09C316E53A085BD93EA8ABE1D258EFD7E087B8CC283BA9A92BD998E3E10A586B2206E5791BD3F5F0A4AB218FFC5E628705FEBD916A478393385DDBB22B725B13BCF1FD4BF414A');
CREATE TABLE changes (
    id INTEGER PRIMARY KEY,
    target INTEGER NOT NULL REFERENCES targets (id),
    kind TEXT NOT NULL,
    at TEXT NOT NULL,
    detail TEXT NOT NULL
);
INSERT INTO "changes" VALUES(1,3,'released','2026-12-25T16:10:16Z','Code released: 2 source files at 902c89e.');
INSERT INTO "changes" VALUES(2,1,'vanished','2026-12-25T16:10:16Z','Hugging Face has no public model at this address; it may be deleted or private.');
CREATE TABLE findings (  -- derived: rebuilt with the reports
    paper INTEGER NOT NULL REFERENCES papers (number) ON DELETE CASCADE,
    position INTEGER NOT NULL,
    key TEXT NOT NULL,
    url TEXT NOT NULL,
    found_in TEXT NOT NULL,
    role TEXT NOT NULL,
    ignored INTEGER NOT NULL,
    status TEXT NOT NULL,
    content TEXT,
    license TEXT,
    stars INTEGER,
    last_commit TEXT,
    checked_at TEXT, moved_to TEXT,
    PRIMARY KEY (paper, position)
) WITHOUT ROWID;
INSERT INTO "findings" VALUES(1,0,'hf-model:example-lab/buoy-small','https://huggingface.co/example-lab/buoy-small','abstract','own',0,'missing',NULL,NULL,NULL,NULL,'2026-12-25T16:10:16Z',NULL);
INSERT INTO "findings" VALUES(1,1,'web:buoy.example','https://buoy.example','abstract','own',0,'available',NULL,NULL,NULL,NULL,'2026-12-25T16:10:16Z',NULL);
INSERT INTO "findings" VALUES(1,2,'github:example-lab/buoy','https://github.com/example-lab/buoy','project_page','own',0,'available','code','MIT',16,'2025-02-01T12:00:00Z','2026-12-25T16:10:16Z',NULL);
INSERT INTO "findings" VALUES(2,0,'github:example-lab/anchor','https://github.com/example-lab/anchor','abstract','own',0,'available','code',NULL,0,'2025-02-01T12:00:00Z','2026-12-25T16:10:16Z',NULL);
INSERT INTO "findings" VALUES(3,0,'web:codeberg.org/example-lab/keel','https://codeberg.org/example-lab/keel','abstract','own',0,'available','code',NULL,NULL,'2025-02-01T12:00:00Z','2026-12-25T16:10:16Z',NULL);
INSERT INTO "findings" VALUES(3,1,'web:mirror.example/keel','https://mirror.example/keel','abstract','own',1,'unknown',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "findings" VALUES(4,0,'github:example-lab/buoy','https://github.com/example-lab/buoy','override','own',0,'available','code','MIT',16,'2025-02-01T12:00:00Z','2026-12-25T16:10:16Z',NULL);
CREATE TABLE links (
    id INTEGER PRIMARY KEY,
    paper INTEGER NOT NULL REFERENCES papers (number),
    target INTEGER NOT NULL REFERENCES targets (id),
    url TEXT NOT NULL,  -- in this paper's spelling
    name TEXT NOT NULL,
    written TEXT NOT NULL,
    found_in TEXT NOT NULL,
    label TEXT NOT NULL,
    role TEXT NOT NULL,
    covers TEXT NOT NULL,
    alternatives TEXT,
    parent INTEGER REFERENCES links (id) ON DELETE CASCADE,  -- the link that led here
    depth INTEGER NOT NULL DEFAULT 0,
    is_alternative INTEGER NOT NULL DEFAULT 0,  -- another reading of its parent
    followed INTEGER REFERENCES observations (id)  -- the answer that its children come from
, "extra" TEXT);
INSERT INTO "links" VALUES(1,1,1,'https://huggingface.co/example-lab/buoy-small','example-lab/buoy-small','https://huggingface.co/example-lab/buoy-small','abstract','','own','weights',NULL,NULL,0,0,1,'{"steps":[["role.offered","our weights are available at URL"]]}');
INSERT INTO "links" VALUES(2,1,2,'https://buoy.example','buoy.example','https://buoy.example','abstract','','own','',NULL,NULL,0,0,2,'{"steps":[["role.offered","project page: URL"]]}');
INSERT INTO "links" VALUES(3,2,3,'https://github.com/example-lab/anchor','example-lab/anchor','https://github.com/example-lab/anchor','abstract','','own','code',NULL,NULL,0,0,6,'{"steps":[["role.offered","code will be released at URL"]]}');
INSERT INTO "links" VALUES(4,3,4,'https://codeberg.org/example-lab/keel','codeberg.org','https://codeberg.org/example-lab/keel','abstract','','own','code',NULL,NULL,0,0,3,'{"steps":[["role.offered","code is available at URL"]]}');
INSERT INTO "links" VALUES(5,3,5,'https://mirror.example/keel','mirror.example','https://mirror.example/keel','abstract','','own','code',NULL,NULL,0,0,NULL,'{"steps":[["role.offered","code is available at URL"],["role.listed","URL and URL"]]}');
INSERT INTO "links" VALUES(6,4,6,'https://github.com/example-lab/buoy','example-lab/buoy','https://github.com/example-lab/buoy','override','','own','',NULL,NULL,0,0,5,NULL);
INSERT INTO "links" VALUES(7,1,6,'https://github.com/example-lab/buoy','example-lab/buoy','https://github.com/example-lab/buoy','project_page','','own','code',NULL,2,1,0,5,'{"steps":[["role.related.namesake","example-lab/buoy"]]}');
CREATE TABLE observations (
    id INTEGER PRIMARY KEY,
    target INTEGER NOT NULL REFERENCES targets (id),
    first_seen TEXT NOT NULL,
    last_seen TEXT NOT NULL,
    status TEXT NOT NULL,
    reason TEXT,
    place TEXT,
    repository_id TEXT,
    name TEXT,
    moved_to TEXT,
    stars INTEGER,
    downloads INTEGER,
    license TEXT,
    archived INTEGER,
    gate TEXT,
    stage TEXT,
    doi TEXT,
    branch TEXT,
    default_branch TEXT,
    path TEXT,
    "commit" TEXT,
    last_commit TEXT,
    release_count INTEGER,
    readme_path TEXT,
    redirect TEXT,
    suggestion TEXT,
    tree INTEGER REFERENCES blobs (id),
    readme INTEGER REFERENCES blobs (id),
    lists INTEGER REFERENCES blobs (id)  -- releases, tags, a page's links, members
, "extra" TEXT, format INTEGER NOT NULL DEFAULT 1);
INSERT INTO "observations" VALUES(1,1,'2026-12-25T16:10:15Z','2026-12-25T16:10:16Z','available',NULL,'repository','de0600b7b98369ee771b5f7c','example-lab/buoy-small',NULL,3,0,'mit',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'9884c3a97b4f860f17b188e98ab3578893063595','2025-02-01T12:00:00Z',NULL,'README.md',NULL,NULL,1,2,NULL,NULL,2);
INSERT INTO "observations" VALUES(2,2,'2026-12-25T16:10:15Z','2026-12-25T16:10:16Z','available',NULL,'page',NULL,'Buoy',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,3,NULL,2);
INSERT INTO "observations" VALUES(3,4,'2026-12-25T16:10:15Z','2026-12-25T16:10:16Z','available',NULL,'repository',NULL,'example-lab/keel',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'main','main',NULL,'4674f024eeb05fa96174de16e272c83666b9bd42','2025-02-01T12:00:00Z',NULL,'README.md',NULL,NULL,4,5,6,NULL,2);
INSERT INTO "observations" VALUES(4,3,'2026-12-25T16:10:15Z','2026-12-25T16:10:15Z','available',NULL,'repository','49483659','example-lab/anchor',NULL,0,NULL,NULL,0,NULL,NULL,NULL,'main','main',NULL,'30fae9320b3000cd86aa6f33995d9d906f987c02','2025-02-01T12:00:00Z',0,'README.md',NULL,NULL,7,8,9,'{"forks":0}',2);
INSERT INTO "observations" VALUES(5,6,'2026-12-25T16:10:16Z','2026-12-25T16:10:16Z','available',NULL,'repository','143540546','example-lab/buoy',NULL,16,NULL,'MIT',0,NULL,NULL,NULL,'main','main',NULL,'ca8e68ee0ee3753201c2f253914c863b3b771cd0','2025-02-01T12:00:00Z',1,'README.md',NULL,NULL,4,5,10,'{"forks":1}',2);
INSERT INTO "observations" VALUES(6,3,'2026-12-25T16:10:16Z','2026-12-25T16:10:16Z','available',NULL,'repository','49483659','example-lab/anchor',NULL,0,NULL,NULL,0,NULL,NULL,NULL,'main','main',NULL,'902c89e3e1a0edc3dc9445217d9fc2668d4fcded','2025-02-01T12:00:00Z',0,'README.md',NULL,NULL,4,5,11,'{"forks":0}',2);
INSERT INTO "observations" VALUES(7,1,'2026-12-25T16:10:16Z','2026-12-25T16:10:16Z','missing','Hugging Face has no public model at this address; it may be deleted or private.',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,2);
CREATE TABLE overrides (
    id INTEGER PRIMARY KEY,
    action TEXT NOT NULL,
    name TEXT NOT NULL,
    reason TEXT NOT NULL,
    paper_name TEXT,
    paper INTEGER REFERENCES papers (number) ON DELETE SET NULL,
    target INTEGER REFERENCES targets (id),
    verdict TEXT,
    basis TEXT  -- of a verdict: the facts when it was set
);
INSERT INTO "overrides" VALUES(1,'add','overrides.toml: [[add]] entry 1 (S-4)','Named in the appendix','S-4',4,6,NULL,NULL);
INSERT INTO "overrides" VALUES(2,'ignore','overrides.toml: [[ignore]] entry 1 (https://mirror.example/keel)','Only a mirror',NULL,NULL,5,NULL,NULL);
INSERT INTO "overrides" VALUES(3,'verdict','overrides.toml: [[verdict]] entry 1 (S-4)','The data was not sent','S-4',4,NULL,'partial','{"entry": 0, "statuses": {}}');
INSERT INTO "overrides" VALUES(4,'note','overrides.toml: [[note]] entry 1 (S-1)','Badge granted','S-1',1,NULL,NULL,NULL);
CREATE TABLE papers (
    number INTEGER PRIMARY KEY,  -- the order first read
    id TEXT NOT NULL UNIQUE,
    title TEXT NOT NULL,
    titled INTEGER NOT NULL,
    source_id TEXT,
    arxiv_id TEXT,
    doi TEXT,
    published TEXT,
    columns TEXT NOT NULL,
    passages TEXT NOT NULL,
    statements TEXT NOT NULL,
    fetched_at TEXT,  -- from arXiv
    discovered_at TEXT,
    abstract TEXT NOT NULL
, "extra" TEXT);
INSERT INTO "papers" VALUES(1,'588cdc55691f914c','Buoy',1,'S-1',NULL,NULL,'2025','{"year": "2025"}','[["abstract",""]]','[{"claim":"released","sentence":"Our weights are available at https://huggingface.co/example-lab/buoy-small.","found_in":"abstract","covers":["weights"],"link_lost":false,"label":"","steps":[["claim.at-link","our weights are available at URL"]]}]',NULL,NULL,'We present Buoy. Our weights are available at https://huggingface.co/example-lab/buoy-small. Project page: https://buoy.example','{"inputs":["papers.jsonl"],"read_on":"2026-12-25"}');
INSERT INTO "papers" VALUES(2,'10.5555/anchor','Anchor',1,'S-2',NULL,'10.5555/anchor',NULL,'{}','[["abstract",""]]','[{"claim":"promised","sentence":"Code will be released at https://github.com/example-lab/anchor.","found_in":"abstract","covers":["code"],"link_lost":false,"label":"","steps":[["claim.at-link","code will be released at URL"],["claim.future","will"]]}]',NULL,NULL,'We present Anchor. Code will be released at https://github.com/example-lab/anchor.','{"inputs":["papers.jsonl"],"read_on":"2026-12-25"}');
INSERT INTO "papers" VALUES(3,'eb32dfa133dd4098','Keel',1,'S-3',NULL,NULL,NULL,'{}','[["abstract",""]]','[{"claim":"released","sentence":"Code is available at https://codeberg.org/example-lab/keel and https://mirror.example/keel.","found_in":"abstract","covers":["code"],"link_lost":false,"label":"","steps":[["claim.at-link","code is available at URL and URL"]]}]',NULL,NULL,'We present Keel. Code is available at https://codeberg.org/example-lab/keel and https://mirror.example/keel.','{"inputs":["papers.jsonl"],"read_on":"2026-12-25"}');
INSERT INTO "papers" VALUES(4,'014018cc5717a24f','Rudder',1,'S-4',NULL,NULL,NULL,'{}','[["abstract",""]]','[{"claim":"on_request","sentence":"Data is available on request.","found_in":"abstract","covers":["data"],"link_lost":false,"label":"","steps":[["claim.can-be-asked-for","data is available on request"],["claim.on-request","on request"]]}]',NULL,NULL,'We present Rudder. Data is available on request.','{"inputs":["papers.jsonl"],"read_on":"2026-12-25"}');
CREATE TABLE past_counts (  -- earlier periods of an observation, which differ only in these
    observation INTEGER NOT NULL REFERENCES observations (id),
    since INTEGER NOT NULL,  -- Unix time
    seconds INTEGER NOT NULL,
    stars INTEGER,
    downloads INTEGER,
    PRIMARY KEY (observation, since)
) WITHOUT ROWID;
INSERT INTO "past_counts" VALUES(5,1798215015,0,12,NULL);
INSERT INTO "past_counts" VALUES(5,1798215016,0,15,NULL);
CREATE TABLE removed_papers (id TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "settings" VALUES('edition','11a66caf4fc4c5bbff4513c965cd00ce');
INSERT INTO "settings" VALUES('list_pages','{}');
INSERT INTO "settings" VALUES('published','11a66caf4fc4c5bbff4513c965cd00cec379e014b351d7ea');
INSERT INTO "settings" VALUES('told','2');
CREATE TABLE stale_lists (verdict TEXT PRIMARY KEY, paper INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE stale_papers (paper INTEGER PRIMARY KEY, version INTEGER NOT NULL);
CREATE TABLE targets (
    id INTEGER PRIMARY KEY,
    url TEXT NOT NULL,
    identity TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    path TEXT NOT NULL,
    observation INTEGER REFERENCES observations (id),  -- the newest definite answer
    tried_at TEXT,
    trouble TEXT,  -- why the last try got no answer
    pending TEXT CHECK (pending IN ('retry', 'detail')),
    rest_only INTEGER NOT NULL DEFAULT 0,
    confirmed INTEGER REFERENCES observations (id),  -- what a loss is measured against
    repository_id TEXT,
    delivered INTEGER NOT NULL DEFAULT 0,
    loss TEXT,
    doubt TEXT,
    agreeing INTEGER NOT NULL DEFAULT 0,
    appeared INTEGER NOT NULL DEFAULT 0,
    suggestion TEXT,
    archived_copy TEXT,
    leads_at TEXT,
    leads_complete INTEGER NOT NULL DEFAULT 0
, deep INTEGER NOT NULL DEFAULT 0, first_id TEXT, was_open INTEGER NOT NULL DEFAULT 0, lacking TEXT NOT NULL DEFAULT '');
INSERT INTO "targets" VALUES(1,'https://huggingface.co/example-lab/buoy-small','hf-model:example-lab/buoy-small','hf-model','hf-model:example-lab/buoy-small','example-lab/buoy-small','',7,'2026-12-25T16:10:16Z',NULL,NULL,0,7,'de0600b7b98369ee771b5f7c',1,'vanished',NULL,0,0,NULL,NULL,'2026-12-25T16:10:16Z',1,1,'de0600b7b98369ee771b5f7c',1,'weights');
INSERT INTO "targets" VALUES(2,'https://buoy.example','https://buoy.example','web','web:buoy.example','buoy.example','',2,'2026-12-25T16:10:16Z',NULL,NULL,0,2,NULL,0,NULL,NULL,0,0,NULL,NULL,NULL,0,1,NULL,1,'');
INSERT INTO "targets" VALUES(3,'https://github.com/example-lab/anchor','github:example-lab/anchor','github-repo','github:example-lab/anchor','example-lab/anchor','',6,'2026-12-25T16:10:16Z',NULL,NULL,0,6,'49483659',1,NULL,NULL,0,0,NULL,NULL,NULL,0,1,'49483659',1,'');
INSERT INTO "targets" VALUES(4,'https://codeberg.org/example-lab/keel','https://codeberg.org/example-lab/keel','web','web:codeberg.org/example-lab/keel','codeberg.org','',3,'2026-12-25T16:10:16Z',NULL,NULL,0,3,NULL,1,NULL,NULL,0,0,NULL,NULL,NULL,0,1,NULL,1,'');
INSERT INTO "targets" VALUES(5,'https://mirror.example/keel','https://mirror.example/keel','web','web:mirror.example/keel','mirror.example','',NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL,NULL,0,0,NULL,NULL,NULL,0,0,NULL,0,'');
INSERT INTO "targets" VALUES(6,'https://github.com/example-lab/buoy','github:example-lab/buoy','github-repo','github:example-lab/buoy','example-lab/buoy','',5,'2026-12-25T16:10:16Z',NULL,NULL,0,5,'143540546',1,NULL,NULL,0,0,NULL,NULL,NULL,0,1,'143540546',1,'');
CREATE TABLE verdicts (  -- derived: rebuilt with the reports
    paper INTEGER PRIMARY KEY REFERENCES papers (number) ON DELETE CASCADE,
    claim TEXT NOT NULL,
    verdict TEXT NOT NULL,
    summary TEXT NOT NULL
, grouped_as TEXT, measures TEXT NOT NULL DEFAULT '', days_to_code INTEGER);
INSERT INTO "verdicts" VALUES(1,'released','partial','The code and the model weights are there; the link to example-lab/buoy-small worked before, and now leads to nothing public.','2025','read inspected released weights_claimed weights_judged weights_delivered',NULL);
INSERT INTO "verdicts" VALUES(2,'promised','available','The code is there.',NULL,'read inspected released code_promised',NULL);
INSERT INTO "verdicts" VALUES(3,'released','available','The code is there.',NULL,'read inspected released code_claimed code_judged code_delivered',NULL);
INSERT INTO "verdicts" VALUES(4,'on_request','partial','Set in the overrides: The data was not sent. The rules would give "available". The code is there.',NULL,'read inspected released data_on_request',NULL);
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE INDEX observations_by_target ON observations (target);
CREATE INDEX links_by_paper ON links (paper);
CREATE INDEX links_by_target ON links (target);
CREATE INDEX links_by_parent ON links (parent) WHERE parent IS NOT NULL;
CREATE INDEX changes_by_target ON changes (target);
CREATE INDEX verdicts_by_verdict ON verdicts (verdict);
CREATE VIEW heeded_links AS
SELECT * FROM links WHERE NOT EXISTS (
    SELECT 1 FROM overrides
    WHERE action = 'ignore' AND overrides.target = links.target
      AND (paper_name IS NULL OR overrides.paper = links.paper)
);
CREATE VIEW paper_results AS
SELECT id, title, claim, verdict, summary, substr(published, 1, 4) AS year,
       source_id, arxiv_id, doi, columns
FROM papers JOIN verdicts ON paper = number;
CREATE VIEW artifact_results AS
SELECT id AS paper_id, title, key, url, found_in, role, ignored, status, content, license,
       stars, last_commit, checked_at
FROM findings JOIN papers ON paper = number;
CREATE VIEW change_log AS
SELECT at, changes.kind, key, url, detail FROM changes JOIN targets ON target = targets.id;
CREATE INDEX papers_by_fetch ON papers (fetched_at) WHERE fetched_at IS NOT NULL;
CREATE INDEX papers_by_search ON papers (discovered_at) WHERE discovered_at IS NOT NULL;
CREATE VIEW link_history AS
SELECT key, url, first_seen, last_seen, status, stars, license, last_commit FROM (
    SELECT id, target, 1 AS is_last, first_seen, last_seen, status, stars, license, last_commit
    FROM observations
    UNION ALL
    SELECT id, target, 0, strftime('%Y-%m-%dT%H:%M:%SZ', since, 'unixepoch'),
           strftime('%Y-%m-%dT%H:%M:%SZ', since + seconds, 'unixepoch'),
           status, past.stars, license, last_commit
    FROM past_counts AS past JOIN observations ON id = observation
) AS period JOIN targets ON target = targets.id ORDER BY period.id, is_last, first_seen;
CREATE INDEX overrides_by_target ON overrides (target);
CREATE INDEX overrides_by_paper ON overrides (paper);
CREATE INDEX verdicts_by_group ON verdicts (grouped_as, verdict, measures);
CREATE INDEX verdicts_by_delay ON verdicts (days_to_code) WHERE days_to_code IS NOT NULL;
CREATE TRIGGER paper_removed AFTER DELETE ON papers
BEGIN INSERT OR IGNORE INTO removed_papers VALUES (old.id); END;
CREATE VIEW stale AS SELECT paper FROM stale_papers;
CREATE TRIGGER paper_marked INSTEAD OF INSERT ON stale WHEN new.paper IS NOT NULL
BEGIN
    INSERT INTO stale_papers VALUES (new.paper, 0) ON CONFLICT DO UPDATE SET version = version + 1;
END;
CREATE TRIGGER verdict_removed AFTER DELETE ON verdicts
BEGIN
    INSERT INTO stale_lists VALUES (old.verdict, old.paper)
    ON CONFLICT DO UPDATE SET paper = min(paper, excluded.paper);
END;
CREATE TRIGGER papers_insert AFTER INSERT ON papers
BEGIN INSERT INTO stale VALUES (new.number); END;
CREATE TRIGGER papers_update AFTER UPDATE ON papers
BEGIN INSERT INTO stale VALUES (new.number); END;
CREATE TRIGGER links_insert AFTER INSERT ON links
BEGIN INSERT INTO stale VALUES (new.paper); END;
CREATE TRIGGER links_update AFTER UPDATE ON links
BEGIN INSERT INTO stale VALUES (old.paper), (new.paper); END;
CREATE TRIGGER links_delete AFTER DELETE ON links
BEGIN INSERT INTO stale VALUES (old.paper); END;
CREATE TRIGGER targets_update AFTER UPDATE ON targets
BEGIN INSERT INTO stale SELECT paper FROM links WHERE target = new.id; END;
CREATE TRIGGER observations_update AFTER UPDATE ON observations
BEGIN INSERT INTO stale SELECT paper FROM links WHERE target = new.target; END;
CREATE TRIGGER changes_insert AFTER INSERT ON changes
BEGIN INSERT INTO stale SELECT paper FROM links WHERE target = new.target; END;
CREATE TRIGGER overrides_insert AFTER INSERT ON overrides
BEGIN INSERT INTO stale SELECT paper FROM links WHERE target = new.target UNION VALUES (new.paper); END;
CREATE TRIGGER overrides_update AFTER UPDATE ON overrides
BEGIN INSERT INTO stale VALUES (old.paper), (new.paper); END;
CREATE TRIGGER overrides_delete AFTER DELETE ON overrides
BEGIN INSERT INTO stale SELECT paper FROM links WHERE target = old.target UNION VALUES (old.paper); END;
COMMIT;
