PRAGMA application_id = 1098212468;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'auditor','001_first_schema','2026-12-25 14:45:22.413318+00:00');
CREATE TABLE aliases (
    alias TEXT NOT NULL,
    paper INTEGER NOT NULL REFERENCES papers (number),
    PRIMARY KEY (alias, paper)
) WITHOUT ROWID;
INSERT INTO "aliases" VALUES('text:030098504ae07988',17);
INSERT INTO "aliases" VALUES('text:17c1751f34f3d2f6',7);
INSERT INTO "aliases" VALUES('text:1bcaf5b86d25c730',8);
INSERT INTO "aliases" VALUES('text:2707d605378b5598',12);
INSERT INTO "aliases" VALUES('text:3cd46a7b5ae526e6',3);
INSERT INTO "aliases" VALUES('text:3d810c78248aa162',13);
INSERT INTO "aliases" VALUES('text:4c81d4c7105f157c',9);
INSERT INTO "aliases" VALUES('text:60222fb012bbdc9c',15);
INSERT INTO "aliases" VALUES('text:648823f46829d817',6);
INSERT INTO "aliases" VALUES('text:6e88e802333021ee',5);
INSERT INTO "aliases" VALUES('text:829481298733320d',16);
INSERT INTO "aliases" VALUES('text:82cff41bab347317',14);
INSERT INTO "aliases" VALUES('text:83203dab00b2b984',11);
INSERT INTO "aliases" VALUES('text:adfd8da375f0b376',10);
INSERT INTO "aliases" VALUES('text:cf853279bcc8b79d',2);
INSERT INTO "aliases" VALUES('text:d12d78bab37ffc75',1);
INSERT INTO "aliases" VALUES('text:fef07d81e9295096',4);
INSERT INTO "aliases" VALUES('title:01f561ac4ab15d6a',4);
INSERT INTO "aliases" VALUES('title:0205718dc713cd19',10);
INSERT INTO "aliases" VALUES('title:10d735e581f1e250',7);
INSERT INTO "aliases" VALUES('title:1937c4c28f726186',1);
INSERT INTO "aliases" VALUES('title:1d06a0d76f000e6e',3);
INSERT INTO "aliases" VALUES('title:3226ecbe650213a4',17);
INSERT INTO "aliases" VALUES('title:3f934e4f1268bb82',2);
INSERT INTO "aliases" VALUES('title:40587cfa3fb8afc8',11);
INSERT INTO "aliases" VALUES('title:40b4f25b1fd956b5',8);
INSERT INTO "aliases" VALUES('title:52b7362eed5e398b',9);
INSERT INTO "aliases" VALUES('title:767013ce0ee0f6d7',15);
INSERT INTO "aliases" VALUES('title:792743540c61ef2d',16);
INSERT INTO "aliases" VALUES('title:817248fb77fb5c2c',5);
INSERT INTO "aliases" VALUES('title:a2850ed5be0f3e28',6);
INSERT INTO "aliases" VALUES('title:a81b09d9521597eb',14);
INSERT INTO "aliases" VALUES('title:eb054a93b0aa92ab',13);
INSERT INTO "aliases" VALUES('title:fcc59bf112040ba7',12);
CREATE TABLE blobs (
    id INTEGER PRIMARY KEY,
    sha256 BLOB NOT NULL UNIQUE,
    zlib BLOB NOT NULL
);
INSERT INTO "blobs" VALUES(1,X'5AD74A7B54598EAA45B6ED4F72FFF936EADAB4D16530FE1F779CB6544F5E23A4',X'789CAB564ACBCC492D56B28A8E562AC94C492DD64B2E2E53D2B13400039DB4C49CE2D4D8581DA5E4FCDC829CD4925425AB92A2D2541DA5A2FCFC92F8BCC45CB0D6D85A0044F317E9');
INSERT INTO "blobs" VALUES(2,X'2C7F08C76DB7E570F550551B2B0D09B16797A7586847F99667C56215FEECD64F',X'789CAB56CA2FC9482D8ACF484D4C2956B28A8ED5512A4ACD494D2C4E85F24A12D3A1ACC4BCE48CFC222027AF342747472937353729B5082C570B005BC4181C');
INSERT INTO "blobs" VALUES(3,X'6AD3BFDEAC39688F3391EAA8AEBC856B1D036F1BC7A52A48A80A278AFB5E8B6F',X'789CAB56CA2FC9482D8ACF484D4C2956B28A8ED5512A4ACD494D2C4E85F24A12D3A1ACC4BCE48CFC2228273735372915C2A9050027241719');
INSERT INTO "blobs" VALUES(4,X'A076F3F52ADCC5E5B3107AE2B1F3544C0887B783F6288E62919C10294FF7B854',X'789C458EB10AC3301043FFE5E6C33843689BADD08C5DBA1A53DCE61C5C6C5FB12F53C9BFC79440344A4F423FF0215285C1185073102752C26B916661D77717F42E56B268E0315E6FF751A509F07CB86FCE3ECCEA5339039EB43E92C41345559D27A15CB9B4C15EEFDA298BAD9FBEB11130485908A130CB33BBF4BF64D70D40D234A2');
INSERT INTO "blobs" VALUES(5,X'3EF2635F8299D6EDAD44EFA854ADDE5E7F0917049BBD5D365AD3ABCF9C396E60',X'789C537254C8CD4F49CDD15302000F8602E5');
INSERT INTO "blobs" VALUES(6,X'6E65F9904B8EC07D2E5B2CDFD23E48DA7DC802965B83E588F1AE2BEDED38900F',X'789C458C410A83301045EF326B317BB73D860419F5EB04124732E3AAF4EEB525A5ABF71E1FFE93D4057512F06A348CB1A38A0C36B472DE9BF1B188D64F8C24EEA70D21ECC9E59AFB454B3850B704FBB16F5352EAE8A12BFE709433B3DFBA7136C4FBBBA0CCF87EC7D71BADA93296');
INSERT INTO "blobs" VALUES(7,X'A3A79C20F12C897A691E914041D32EE7CBF3BED8800D6634DE28B529B1C0511D',X'789C55CE310BC2301086E1FFF2CD470D5410BB097674710D418EE60A85A45792EB20E27F17B214D7E75DDE0FE62549C5E03D9EE3EDFE18BB1C417D4F33A72A813CB24649DDF6065D9C73875BE1656D7EFDF3C8C6A7A41CA5B47A3E6A204C9AB7242618ACEC4228AAF65A39B707D432217C7FBC333045');
INSERT INTO "blobs" VALUES(8,X'2E9EC92B1C86472EAD4901308259B58860E627B5C5E9A877D5EDA1ACC9F1AC77',X'789C535256F04D2DC9C84F89C98BC90B2ACD534828A80472F3144A8A1233F3F40A2A13F462F2940001FA0D81');
INSERT INTO "blobs" VALUES(9,X'AB1920E74AAE0281DDE10338B21A27CFE6F5B0D17837C22CD7130F29781AD7A6',X'789CAB564ACBCC492D56B28A8E560A727574F175D5CB4D51D2313430D6494BCC294E8DD58956CACD4F49CDD12BA854D231373030408897142566E681C52D51C453124B12F573F21353528BC0B22608D9581DA5E4FCDC829CD4925425AB92A2D2541DA5A2FCFC92F8BCC45CB023626B01EBCC2EE7');
INSERT INTO "blobs" VALUES(10,X'8729535E72AB0583DD7EB355C9CF96FE24D2DD7C8374CE73A916DC91547DF419',X'789C2DC6B10AC2301000D05F0975D12587ABA3041191E2DE7408B9333D4CEF4A9A36BFEFD237BDEE64509B640DE8C58B3B6E742B6629544B60213443234E535DC7F354EBB2DE00B0F04E36A9A64C36EA0C5FCE0408D7708F8E1EE9C9AFDF7BEEF5033B53BB582FDD1F706826BD');
INSERT INTO "blobs" VALUES(11,X'65081E374A98199FB354179FF83B47F304AD536D78ABF9B25982AA3107E9F76F',X'789CAB564ACBCC492D56B28A8E560A727574F175D5CB4D51D2313637D6494BCC294E8DD58956CACD4F49CDD12BA854D231373030408897142566E681C52D51C453124B12F573F21353528BC0B22608D9581DA5E4FCDC829CD4925425AB92A2D2541DA5A2FCFC92F8BCC45CB023626B01F00F2EF0');
INSERT INTO "blobs" VALUES(12,X'A7166153237B89E86567C6B82B14111F40306467A5FAF75E932DAC93815CCAC9',X'789C5590414BC4301085FF4A582F1624B16EA1BA208BBA0A1EC4438F5B0F6932D2403A299DE956FFBD49695DBDBEBCF7E5CDDB5C0884891C03D558E3FB3808AB5913B07024F4493BAF1B0F42B368997BDA29354D9324E36C230D2A406581A36B9F6215F0ABBD2F4B7926CD184F410414C7CA384003E2101F3E2E57E000047A306DB24BB0A3D4A3626781545966573158E3F10DD08287EF736A76778B2C4DE8D4529C946EF21B63B7057CAA7C05A42F4F3010FC27CC9244BF86E557CB9DDFF75176C480E91E1BDC2EBF96DBE2F6AE500F8F4F87E7974C68B44BB3101B5426F47FC85DD2286969A3DF5E714AB5AE9DC58D363F79668759');
INSERT INTO "blobs" VALUES(13,X'DE68BB0D248E8CB57CFC4FBD2061CCB2161C0905360EE63AF7390DDCA80D0166',X'789CAB564ACBCC492D56B28A8E560A727574F175D5CB4D51D23136D6494BCC294E8DD58956CACD4F49CDD12BA854D231373030408897142566E681C52D51C453124B12F573F21353528BC0B22608D9581DA5E4FCDC829CD4925425AB92A2D2541DA5A2FCFC92F8BCC45CB01B626B01CEFD2EB9');
INSERT INTO "blobs" VALUES(14,X'D1AE0B7B0F9C196064280BBA13B1BD36F8FBF07B9AE7D87DAA2BBE0384D0DA57',X'789C2D8DB10EC2301043FFC5F3155D82BAF43B98A82A74D0830C4983929405F1EF5C109617DBD2F31BB9052D97A0B2564CF342281A55AAF634E3E540F0ECC7818F03BB93F313B3F90CB235E555E3E1D94023FF457789551713A1C9A3533AC4926CB7908B15DB1E232169BA6AF97D7EBE7AED2861');
INSERT INTO "blobs" VALUES(15,X'E46226710D274BBF02C2CA9CC749639CBD0165FBB0367ADE4EFC4574D6F1D1F1',X'789CAB564ACBCC492D56B28A8E560A727574F175D5CB4D51D231B2D0494BCC294E8DD589562A494D2C4E2DD22BC84B57D231360001A85CAC8E52727E6E414E6A49AA9255495169AA8E52517E7E497C5E622ED8C4D85A007D261EB9');
INSERT INTO "blobs" VALUES(16,X'79F252277F804993760A43C97E21763E480C0CFEC1020B39E116AB863D0EEA13',X'789C535256F04D2DC9C84F89C98BC973CE4F495548CECFCDCC4B5728CECFCFD38BC9530200BCF10B6C');
CREATE TABLE changes (
    id INTEGER PRIMARY KEY,
    target INTEGER NOT NULL REFERENCES targets (id),
    kind TEXT NOT NULL,
    at TEXT NOT NULL,
    detail TEXT NOT NULL
);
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
    checked_at TEXT,
    PRIMARY KEY (paper, position)
) WITHOUT ROWID;
INSERT INTO "findings" VALUES(1,0,'github:lab/tool','https://github.com/lab/tool','abstract','own',0,'available','code','MIT',0,'2025-02-01T12:00:00Z','2026-12-25T14:45:22Z');
INSERT INTO "findings" VALUES(2,0,'github:lab/soon','https://github.com/lab/soon','abstract','own',0,'available','placeholder',NULL,0,'2025-02-01T12:00:00Z','2026-12-25T14:45:22Z');
INSERT INTO "findings" VALUES(3,0,'hf-model:lab/model','https://huggingface.co/lab/model','abstract','own',0,'available','weights',NULL,0,'2025-02-01T12:00:00Z','2026-12-25T14:45:22Z');
INSERT INTO "findings" VALUES(4,0,'github:lab/release','https://github.com/lab/release','abstract','own',0,'available','code',NULL,0,'2025-02-01T12:00:00Z','2026-12-25T14:45:22Z');
INSERT INTO "findings" VALUES(5,0,'github:lab/download','https://github.com/lab/download','abstract','own',0,'available','code',NULL,0,'2025-02-01T12:00:00Z','2026-12-25T14:45:22Z');
INSERT INTO "findings" VALUES(6,0,'github:lab/newsites','https://github.com/lab/newsites','abstract','own',0,'available','code',NULL,0,'2025-02-01T12:00:00Z','2026-12-25T14:45:22Z');
INSERT INTO "findings" VALUES(7,0,'github:lab/branch','https://github.com/lab/branch/tree/master/src','abstract','own',0,'available','code',NULL,0,'2025-02-01T12:00:00Z','2026-12-25T14:45:22Z');
INSERT INTO "findings" VALUES(8,0,'hf-dataset:viewer','https://huggingface.co/datasets/viewer','abstract','own',0,'missing',NULL,NULL,NULL,NULL,'2026-12-25T14:45:22Z');
INSERT INTO "findings" VALUES(9,0,'web:codeberg.org/lab/forge','https://codeberg.org/lab/forge','abstract','own',0,'available',NULL,NULL,NULL,NULL,'2026-12-25T14:45:22Z');
INSERT INTO "findings" VALUES(10,0,'web:codeberg.org/lab/emptyforge','https://codeberg.org/lab/emptyforge','abstract','own',0,'available',NULL,NULL,NULL,NULL,'2026-12-25T14:45:22Z');
INSERT INTO "findings" VALUES(11,0,'web:figshare.com/articles/dataset/tides/4401','https://figshare.com/articles/dataset/Tides/4401','abstract','own',0,'available',NULL,NULL,NULL,NULL,'2026-12-25T14:45:22Z');
INSERT INTO "findings" VALUES(12,0,'web:osf.io/ab3de','https://osf.io/ab3de/','abstract','own',0,'available',NULL,NULL,NULL,NULL,'2026-12-25T14:45:22Z');
INSERT INTO "findings" VALUES(13,0,'web:zenodo.org/records/11','https://zenodo.org/records/11','abstract','own',0,'available','data','CC-BY-4.0',NULL,NULL,'2026-12-25T14:45:22Z');
INSERT INTO "findings" VALUES(14,0,'web:notice.example/tides','https://notice.example/tides','abstract','own',0,'available',NULL,NULL,NULL,NULL,'2026-12-25T14:45:22Z');
INSERT INTO "findings" VALUES(15,0,'web:page.example/tides','https://page.example/tides','abstract','own',0,'available',NULL,NULL,NULL,NULL,'2026-12-25T14:45:22Z');
INSERT INTO "findings" VALUES(16,0,'web:wrapped.example','https://wrapped.example/','abstract','own',0,'available',NULL,NULL,NULL,NULL,'2026-12-25T14:45:22Z');
INSERT INTO "findings" VALUES(17,0,'web:template.example','https://template.example/','abstract','own',0,'available',NULL,NULL,NULL,NULL,'2026-12-25T14:45:22Z');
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
);
INSERT INTO "links" VALUES(1,1,1,'https://github.com/lab/tool','lab/tool','https://github.com/lab/tool','abstract','','own','code',NULL,NULL,0,0,17);
INSERT INTO "links" VALUES(2,2,2,'https://github.com/lab/soon','lab/soon','https://github.com/lab/soon','abstract','','own','code',NULL,NULL,0,0,16);
INSERT INTO "links" VALUES(3,3,3,'https://huggingface.co/lab/model','lab/model','https://huggingface.co/lab/model','abstract','','own','',NULL,NULL,0,0,10);
INSERT INTO "links" VALUES(4,4,4,'https://github.com/lab/release','lab/release','https://github.com/lab/release','abstract','','own','code weights',NULL,NULL,0,0,15);
INSERT INTO "links" VALUES(5,5,5,'https://github.com/lab/download','lab/download','https://github.com/lab/download','abstract','','own','code weights',NULL,NULL,0,0,13);
INSERT INTO "links" VALUES(6,6,6,'https://github.com/lab/newsites','lab/newsites','https://github.com/lab/newsites','abstract','','own','code data',NULL,NULL,0,0,14);
INSERT INTO "links" VALUES(7,7,7,'https://github.com/lab/branch/tree/master/src','lab/branch','https://github.com/lab/branch/tree/master/src','abstract','','own','code',NULL,NULL,0,0,12);
INSERT INTO "links" VALUES(8,8,8,'https://huggingface.co/datasets/viewer','viewer','https://huggingface.co/datasets/viewer/?dataset=lab/tides','abstract','','own','data',NULL,NULL,0,0,2);
INSERT INTO "links" VALUES(9,9,9,'https://codeberg.org/lab/forge','codeberg.org','https://codeberg.org/lab/forge','abstract','','own','code',NULL,NULL,0,0,4);
INSERT INTO "links" VALUES(10,10,10,'https://codeberg.org/lab/emptyforge','codeberg.org','https://codeberg.org/lab/emptyforge','abstract','','own','code',NULL,NULL,0,0,3);
INSERT INTO "links" VALUES(11,11,11,'https://figshare.com/articles/dataset/Tides/4401','figshare.com','https://figshare.com/articles/dataset/Tides/4401','abstract','','own','data',NULL,NULL,0,0,5);
INSERT INTO "links" VALUES(12,12,12,'https://osf.io/ab3de/','osf.io','https://osf.io/ab3de/','abstract','','own','data',NULL,NULL,0,0,6);
INSERT INTO "links" VALUES(13,13,13,'https://zenodo.org/records/11','zenodo.org','https://zenodo.org/records/11','abstract','','own','data',NULL,NULL,0,0,1);
INSERT INTO "links" VALUES(14,14,14,'https://notice.example/tides','notice.example','https://notice.example/tides','abstract','','own','data',NULL,NULL,0,0,7);
INSERT INTO "links" VALUES(15,15,15,'https://page.example/tides','page.example','https://page.example/tides','abstract','','own','data',NULL,NULL,0,0,8);
INSERT INTO "links" VALUES(16,16,16,'https://wrapped.example/','wrapped.example','https://wrapped.example/','abstract','','own','code',NULL,NULL,0,0,9);
INSERT INTO "links" VALUES(17,17,17,'https://template.example/','template.example','https://template.example/','abstract','','own','code',NULL,NULL,0,0,11);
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
);
INSERT INTO "observations" VALUES(1,13,'2026-12-25T14:45:22Z','2026-12-25T14:45:22Z','available',NULL,'archive',NULL,'Tides',NULL,NULL,NULL,'cc-by-4.0',NULL,NULL,NULL,'10.5281/zenodo.11',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,2);
INSERT INTO "observations" VALUES(2,8,'2026-12-25T14:45:22Z','2026-12-25T14:45:22Z','missing','Hugging Face has no public dataset at this address; it may be deleted or private.',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,2);
INSERT INTO "observations" VALUES(3,10,'2026-12-25T14:45:22Z','2026-12-25T14:45:22Z','available',NULL,'page',NULL,'lab/emptyforge',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,3);
INSERT INTO "observations" VALUES(4,9,'2026-12-25T14:45:22Z','2026-12-25T14:45:22Z','available',NULL,'page',NULL,'lab/forge',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,3);
INSERT INTO "observations" VALUES(5,11,'2026-12-25T14:45:22Z','2026-12-25T14:45:22Z','available',NULL,'page',NULL,'Tides',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,3);
INSERT INTO "observations" VALUES(6,12,'2026-12-25T14:45:22Z','2026-12-25T14:45:22Z','available',NULL,'page',NULL,'OSF',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,3);
INSERT INTO "observations" VALUES(7,14,'2026-12-25T14:45:22Z','2026-12-25T14:45:22Z','available',NULL,'page',NULL,'404 Not Found',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,3);
INSERT INTO "observations" VALUES(8,15,'2026-12-25T14:45:22Z','2026-12-25T14:45:22Z','available',NULL,'page',NULL,'Tides',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,3);
INSERT INTO "observations" VALUES(9,16,'2026-12-25T14:45:22Z','2026-12-25T14:45:22Z','available',NULL,'page',NULL,'wrapped',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,3);
INSERT INTO "observations" VALUES(10,3,'2026-12-25T14:45:22Z','2026-12-25T14:45:22Z','available',NULL,'repository','710d58d13bc10be5d328af33','lab/model',NULL,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'7115ba73644cd368ce4dc3d8950b53b50719cfc2','2025-02-01T12:00:00Z',NULL,'README.md',NULL,NULL,4,5,2);
INSERT INTO "observations" VALUES(11,17,'2026-12-25T14:45:22Z','2026-12-25T14:45:22Z','available',NULL,'page',NULL,'template',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,6);
INSERT INTO "observations" VALUES(12,7,'2026-12-25T14:45:22Z','2026-12-25T14:45:22Z','available',NULL,'folder','111088430','lab/branch',NULL,0,NULL,NULL,0,NULL,NULL,NULL,'main','main','src','e96af692e03a84b11b0efdb480b631298e9c585e','2025-02-01T12:00:00Z',0,'README.md',NULL,NULL,7,8,2);
INSERT INTO "observations" VALUES(13,5,'2026-12-25T14:45:22Z','2026-12-25T14:45:22Z','available',NULL,'repository','248866872','lab/download',NULL,0,NULL,NULL,0,NULL,NULL,NULL,'main','main',NULL,'e2575830875335efde372f085fdd9a4e7c17e10d','2025-02-01T12:00:00Z',0,'README.md',NULL,NULL,9,10,2);
INSERT INTO "observations" VALUES(14,6,'2026-12-25T14:45:22Z','2026-12-25T14:45:22Z','available',NULL,'repository','32198174','lab/newsites',NULL,0,NULL,NULL,0,NULL,NULL,NULL,'main','main',NULL,'6c3777dcf5633913f31822469c4c4946d61551be','2025-02-01T12:00:00Z',0,'README.md',NULL,NULL,11,12,2);
INSERT INTO "observations" VALUES(15,4,'2026-12-25T14:45:22Z','2026-12-25T14:45:22Z','available',NULL,'repository','58834805','lab/release',NULL,0,NULL,NULL,0,NULL,NULL,NULL,'main','main',NULL,'d2bfa0271af4b1b07daae8f266e78b016fdff72d','2025-02-01T12:00:00Z',1,'README.md',NULL,NULL,13,8,14);
INSERT INTO "observations" VALUES(16,2,'2026-12-25T14:45:22Z','2026-12-25T14:45:22Z','available',NULL,'repository','201294181','lab/soon',NULL,0,NULL,NULL,0,NULL,NULL,NULL,'main','main',NULL,'232158ebe1726bb19ca908e4ffb990dad22114ab','2025-02-01T12:00:00Z',0,'README.md',NULL,NULL,15,16,2);
INSERT INTO "observations" VALUES(17,1,'2026-12-25T14:45:22Z','2026-12-25T14:45:22Z','available',NULL,'repository','177370486','lab/tool',NULL,0,NULL,'MIT',0,NULL,NULL,NULL,'main','main',NULL,'0a00bfc96beaf35a6b5f63bc7da0da682a41ee05','2025-02-01T12:00:00Z',0,'README.md',NULL,NULL,13,8,2);
CREATE TABLE overrides (
    id INTEGER PRIMARY KEY,
    action TEXT NOT NULL CHECK (action IN ('add', 'ignore', 'verdict')),
    name TEXT NOT NULL,
    reason TEXT NOT NULL,
    paper_name TEXT,
    paper INTEGER REFERENCES papers (number),
    target INTEGER REFERENCES targets (id),
    verdict TEXT
);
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
);
INSERT INTO "papers" VALUES(1,'d12d78bab37ffc75','tool',1,NULL,NULL,NULL,NULL,'{}','[["abstract", ""]]','[{"claim": "released", "sentence": "Code is available at https://github.com/lab/tool.", "found_in": "abstract", "covers": ["code"], "link_lost": false, "label": ""}]',NULL,NULL,'We study tool. Code is available at https://github.com/lab/tool.');
INSERT INTO "papers" VALUES(2,'cf853279bcc8b79d','soon',1,NULL,NULL,NULL,NULL,'{}','[["abstract", ""]]','[{"claim": "promised", "sentence": "Code will be released at https://github.com/lab/soon.", "found_in": "abstract", "covers": ["code"], "link_lost": false, "label": ""}]',NULL,NULL,'We study soon. Code will be released at https://github.com/lab/soon.');
INSERT INTO "papers" VALUES(3,'3cd46a7b5ae526e6','model',1,NULL,NULL,NULL,NULL,'{}','[["abstract", ""]]','[{"claim": "released", "sentence": "Our model is available at https://huggingface.co/lab/model.", "found_in": "abstract", "covers": [], "link_lost": false, "label": ""}]',NULL,NULL,'We study model. Our model is available at https://huggingface.co/lab/model.');
INSERT INTO "papers" VALUES(4,'fef07d81e9295096','release',1,NULL,NULL,NULL,NULL,'{}','[["abstract", ""]]','[{"claim": "released", "sentence": "Code and pretrained models are available at https://github.com/lab/release.", "found_in": "abstract", "covers": ["code", "weights"], "link_lost": false, "label": ""}]',NULL,NULL,'We study release. Code and pretrained models are available at https://github.com/lab/release.');
INSERT INTO "papers" VALUES(5,'6e88e802333021ee','download',1,NULL,NULL,NULL,NULL,'{}','[["abstract", ""]]','[{"claim": "released", "sentence": "Code and pretrained models are available at https://github.com/lab/download.", "found_in": "abstract", "covers": ["code", "weights"], "link_lost": false, "label": ""}]',NULL,NULL,'We study download. Code and pretrained models are available at https://github.com/lab/download.');
INSERT INTO "papers" VALUES(6,'648823f46829d817','newsites',1,NULL,NULL,NULL,NULL,'{}','[["abstract", ""]]','[{"claim": "released", "sentence": "Code and data are available at https://github.com/lab/newsites.", "found_in": "abstract", "covers": ["code", "data"], "link_lost": false, "label": ""}]',NULL,NULL,'We study newsites. Code and data are available at https://github.com/lab/newsites.');
INSERT INTO "papers" VALUES(7,'17c1751f34f3d2f6','branch',1,NULL,NULL,NULL,NULL,'{}','[["abstract", ""]]','[{"claim": "released", "sentence": "Code is available at https://github.com/lab/branch/tree/master/src.", "found_in": "abstract", "covers": ["code"], "link_lost": false, "label": ""}]',NULL,NULL,'We study branch. Code is available at https://github.com/lab/branch/tree/master/src.');
INSERT INTO "papers" VALUES(8,'1bcaf5b86d25c730','viewer',1,NULL,NULL,NULL,NULL,'{}','[["abstract", ""]]','[{"claim": "released", "sentence": "Our data is available at https://huggingface.co/datasets/viewer/?dataset=lab/tides.", "found_in": "abstract", "covers": ["data"], "link_lost": false, "label": ""}]',NULL,NULL,'We study viewer. Our data is available at https://huggingface.co/datasets/viewer/?dataset=lab/tides.');
INSERT INTO "papers" VALUES(9,'4c81d4c7105f157c','forge',1,NULL,NULL,NULL,NULL,'{}','[["abstract", ""]]','[{"claim": "released", "sentence": "Code is available at https://codeberg.org/lab/forge.", "found_in": "abstract", "covers": ["code"], "link_lost": false, "label": ""}]',NULL,NULL,'We study forge. Code is available at https://codeberg.org/lab/forge.');
INSERT INTO "papers" VALUES(10,'adfd8da375f0b376','emptyforge',1,NULL,NULL,NULL,NULL,'{}','[["abstract", ""]]','[{"claim": "released", "sentence": "Code is available at https://codeberg.org/lab/emptyforge.", "found_in": "abstract", "covers": ["code"], "link_lost": false, "label": ""}]',NULL,NULL,'We study emptyforge. Code is available at https://codeberg.org/lab/emptyforge.');
INSERT INTO "papers" VALUES(11,'83203dab00b2b984','figshare',1,NULL,NULL,NULL,NULL,'{}','[["abstract", ""]]','[{"claim": "released", "sentence": "Our data is available at https://figshare.com/articles/dataset/Tides/4401.", "found_in": "abstract", "covers": ["data"], "link_lost": false, "label": ""}]',NULL,NULL,'We study figshare. Our data is available at https://figshare.com/articles/dataset/Tides/4401.');
INSERT INTO "papers" VALUES(12,'2707d605378b5598','osf',1,NULL,NULL,NULL,NULL,'{}','[["abstract", ""]]','[{"claim": "released", "sentence": "Our data is available at https://osf.io/ab3de/.", "found_in": "abstract", "covers": ["data"], "link_lost": false, "label": ""}]',NULL,NULL,'We study osf. Our data is available at https://osf.io/ab3de/.');
INSERT INTO "papers" VALUES(13,'3d810c78248aa162','zenodo',1,NULL,NULL,NULL,NULL,'{}','[["abstract", ""]]','[{"claim": "released", "sentence": "Our data is available at https://zenodo.org/records/11.", "found_in": "abstract", "covers": ["data"], "link_lost": false, "label": ""}]',NULL,NULL,'We study zenodo. Our data is available at https://zenodo.org/records/11.');
INSERT INTO "papers" VALUES(14,'82cff41bab347317','notice',1,NULL,NULL,NULL,NULL,'{}','[["abstract", ""]]','[{"claim": "released", "sentence": "Our data is available at https://notice.example/tides.", "found_in": "abstract", "covers": ["data"], "link_lost": false, "label": ""}]',NULL,NULL,'We study notice. Our data is available at https://notice.example/tides.');
INSERT INTO "papers" VALUES(15,'60222fb012bbdc9c','page',1,NULL,NULL,NULL,NULL,'{}','[["abstract", ""]]','[{"claim": "released", "sentence": "Our data is available at https://page.example/tides.", "found_in": "abstract", "covers": ["data"], "link_lost": false, "label": ""}]',NULL,NULL,'We study page. Our data is available at https://page.example/tides.');
INSERT INTO "papers" VALUES(16,'829481298733320d','wrapped',1,NULL,NULL,NULL,NULL,'{}','[["abstract", ""]]','[{"claim": "released", "sentence": "Code is available at https://wrapped.example/.", "found_in": "abstract", "covers": ["code"], "link_lost": false, "label": ""}]',NULL,NULL,'We study wrapped. Code is available at https://wrapped.example/.');
INSERT INTO "papers" VALUES(17,'030098504ae07988','template',1,NULL,NULL,NULL,NULL,'{}','[["abstract", ""]]','[{"claim": "released", "sentence": "Code is available at https://template.example/.", "found_in": "abstract", "covers": ["code"], "link_lost": false, "label": ""}]',NULL,NULL,'We study template. Code is available at https://template.example/.');
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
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
);
INSERT INTO "targets" VALUES(1,'https://github.com/lab/tool','github:lab/tool','github-repo','github:lab/tool','lab/tool','',17,'2026-12-25T14:45:22Z',NULL,NULL,0,17,'177370486',1,NULL,NULL,0,0,NULL,NULL,NULL,0);
INSERT INTO "targets" VALUES(2,'https://github.com/lab/soon','github:lab/soon','github-repo','github:lab/soon','lab/soon','',16,'2026-12-25T14:45:22Z',NULL,NULL,0,16,'201294181',0,NULL,NULL,0,0,NULL,NULL,NULL,0);
INSERT INTO "targets" VALUES(3,'https://huggingface.co/lab/model','hf-model:lab/model','hf-model','hf-model:lab/model','lab/model','',10,'2026-12-25T14:45:22Z',NULL,NULL,0,10,'710d58d13bc10be5d328af33',1,NULL,NULL,0,0,NULL,NULL,NULL,0);
INSERT INTO "targets" VALUES(4,'https://github.com/lab/release','github:lab/release','github-repo','github:lab/release','lab/release','',15,'2026-12-25T14:45:22Z',NULL,NULL,0,15,'58834805',1,NULL,NULL,0,0,NULL,NULL,NULL,0);
INSERT INTO "targets" VALUES(5,'https://github.com/lab/download','github:lab/download','github-repo','github:lab/download','lab/download','',13,'2026-12-25T14:45:22Z',NULL,NULL,0,13,'248866872',1,NULL,NULL,0,0,NULL,NULL,NULL,0);
INSERT INTO "targets" VALUES(6,'https://github.com/lab/newsites','github:lab/newsites','github-repo','github:lab/newsites','lab/newsites','',14,'2026-12-25T14:45:22Z',NULL,NULL,0,14,'32198174',1,NULL,NULL,0,0,NULL,NULL,NULL,0);
INSERT INTO "targets" VALUES(7,'https://github.com/lab/branch/tree/master/src','github:lab/branch/tree/master/src','github-repo','github:lab/branch','lab/branch','tree/master/src',12,'2026-12-25T14:45:22Z',NULL,NULL,0,12,'111088430',1,NULL,NULL,0,0,NULL,NULL,NULL,0);
INSERT INTO "targets" VALUES(8,'https://huggingface.co/datasets/viewer','hf-dataset:viewer','hf-dataset','hf-dataset:viewer','viewer','',2,'2026-12-25T14:45:22Z',NULL,NULL,0,2,NULL,0,NULL,NULL,0,0,NULL,NULL,'2026-12-25T14:45:22Z',1);
INSERT INTO "targets" VALUES(9,'https://codeberg.org/lab/forge','https://codeberg.org/lab/forge','web','web:codeberg.org/lab/forge','codeberg.org','',4,'2026-12-25T14:45:22Z',NULL,NULL,0,4,NULL,0,NULL,NULL,0,0,NULL,NULL,NULL,0);
INSERT INTO "targets" VALUES(10,'https://codeberg.org/lab/emptyforge','https://codeberg.org/lab/emptyforge','web','web:codeberg.org/lab/emptyforge','codeberg.org','',3,'2026-12-25T14:45:22Z',NULL,NULL,0,3,NULL,0,NULL,NULL,0,0,NULL,NULL,NULL,0);
INSERT INTO "targets" VALUES(11,'https://figshare.com/articles/dataset/Tides/4401','https://figshare.com/articles/dataset/Tides/4401','web','web:figshare.com/articles/dataset/tides/4401','figshare.com','',5,'2026-12-25T14:45:22Z',NULL,NULL,0,5,NULL,0,NULL,NULL,0,0,NULL,NULL,NULL,0);
INSERT INTO "targets" VALUES(12,'https://osf.io/ab3de/','https://osf.io/ab3de/','web','web:osf.io/ab3de','osf.io','',6,'2026-12-25T14:45:22Z',NULL,NULL,0,6,NULL,0,NULL,NULL,0,0,NULL,NULL,NULL,0);
INSERT INTO "targets" VALUES(13,'https://zenodo.org/records/11','https://zenodo.org/records/11','web','web:zenodo.org/records/11','zenodo.org','',1,'2026-12-25T14:45:22Z',NULL,NULL,0,1,NULL,1,NULL,NULL,0,0,NULL,NULL,NULL,0);
INSERT INTO "targets" VALUES(14,'https://notice.example/tides','https://notice.example/tides','web','web:notice.example/tides','notice.example','',7,'2026-12-25T14:45:22Z',NULL,NULL,0,7,NULL,0,NULL,NULL,0,0,NULL,NULL,NULL,0);
INSERT INTO "targets" VALUES(15,'https://page.example/tides','https://page.example/tides','web','web:page.example/tides','page.example','',8,'2026-12-25T14:45:22Z',NULL,NULL,0,8,NULL,0,NULL,NULL,0,0,NULL,NULL,NULL,0);
INSERT INTO "targets" VALUES(16,'https://wrapped.example/','https://wrapped.example/','web','web:wrapped.example','wrapped.example','',9,'2026-12-25T14:45:22Z',NULL,NULL,0,9,NULL,0,NULL,NULL,0,0,NULL,NULL,NULL,0);
INSERT INTO "targets" VALUES(17,'https://template.example/','https://template.example/','web','web:template.example','template.example','',11,'2026-12-25T14:45:22Z',NULL,NULL,0,11,NULL,0,NULL,NULL,0,0,NULL,NULL,NULL,0);
CREATE TABLE verdicts (  -- derived: rebuilt with the reports
    paper INTEGER PRIMARY KEY REFERENCES papers (number) ON DELETE CASCADE,
    claim TEXT NOT NULL,
    verdict TEXT NOT NULL,
    summary TEXT NOT NULL
);
INSERT INTO "verdicts" VALUES(1,'released','available','The code is there.');
INSERT INTO "verdicts" VALUES(2,'promised','promised','A release is promised; the link to lab/soon works, but nothing of use is there yet.');
INSERT INTO "verdicts" VALUES(3,'released','available','The model weights are there.');
INSERT INTO "verdicts" VALUES(4,'released','available','The code and the model weights are there.');
INSERT INTO "verdicts" VALUES(5,'released','available','The code is there.');
INSERT INTO "verdicts" VALUES(6,'released','available','The code is there.');
INSERT INTO "verdicts" VALUES(7,'released','available','The code is there.');
INSERT INTO "verdicts" VALUES(8,'released','broken','The link to viewer leads to nothing public.');
INSERT INTO "verdicts" VALUES(9,'released','page_only','The link to codeberg.org/lab/forge leads to a page whose contents cannot be inspected.');
INSERT INTO "verdicts" VALUES(10,'released','page_only','The link to codeberg.org/lab/emptyforge leads to a page whose contents cannot be inspected.');
INSERT INTO "verdicts" VALUES(11,'released','page_only','The link to figshare.com/articles/dataset/Tides/4401 leads to a page whose contents cannot be inspected.');
INSERT INTO "verdicts" VALUES(12,'released','page_only','The link to osf.io/ab3de leads to a page whose contents cannot be inspected.');
INSERT INTO "verdicts" VALUES(13,'released','available','The data is there.');
INSERT INTO "verdicts" VALUES(14,'released','page_only','The link to notice.example/tides leads to a page whose contents cannot be inspected.');
INSERT INTO "verdicts" VALUES(15,'released','page_only','The link to page.example/tides leads to a page whose contents cannot be inspected.');
INSERT INTO "verdicts" VALUES(16,'released','page_only','The link to wrapped.example leads to a page whose contents cannot be inspected.');
INSERT INTO "verdicts" VALUES(17,'released','page_only','The link to template.example leads to a page whose contents cannot be inspected.');
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE INDEX observations_by_target ON observations (target);
CREATE INDEX links_by_paper ON links (paper);
CREATE INDEX links_by_target ON links (target);
CREATE INDEX links_by_parent ON links (parent) WHERE parent IS NOT NULL;
CREATE INDEX changes_by_target ON changes (target);
CREATE INDEX overrides_by_target ON overrides (target);
CREATE INDEX overrides_by_paper ON overrides (paper);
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
CREATE VIEW link_history AS
SELECT key, url, first_seen, last_seen, status, stars, license, last_commit
FROM observations JOIN targets ON target = targets.id;
CREATE VIEW change_log AS
SELECT at, changes.kind, key, url, detail FROM changes JOIN targets ON target = targets.id;
COMMIT;
