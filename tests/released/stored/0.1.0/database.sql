BEGIN TRANSACTION;
CREATE TABLE application_versions (
    version_id TEXT NOT NULL PRIMARY KEY,
    version_name TEXT NOT NULL UNIQUE,
    version_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL);
INSERT INTO "application_versions" VALUES('2b4c0f07-f12e-461d-be4f-d4c68be8ed65','1',1711883801000,1711883801000,'relnote');
CREATE TABLE dbos_migrations (version INTEGER NOT NULL PRIMARY KEY);
INSERT INTO "dbos_migrations" VALUES(142);
CREATE TABLE "durable_object_state" (
    "application_name" TEXT NOT NULL,
    "object_name" TEXT NOT NULL,
    "object_id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "serialization" TEXT,
    "updated_at" INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    PRIMARY KEY ("application_name", "object_name", "object_id", "key")
);
CREATE TABLE "external_objects" (
    "object_key" TEXT NOT NULL,
    "store_id" TEXT NOT NULL,
    "workflow_uuid" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    PRIMARY KEY ("store_id", "object_key")
);
CREATE TABLE histories (
	repo_id BIGINT NOT NULL, 
	installation BIGINT NOT NULL, 
	revision TEXT NOT NULL, 
	synced_at DOUBLE NOT NULL, 
	PRIMARY KEY (repo_id)
);
INSERT INTO "histories" VALUES(10000,10002,'49aa465071f5429b99569a0e4f6b3eb3',1.71188380500751614575e+09);
INSERT INTO "histories" VALUES(11000,10002,'b53289a33c08417db10eaa24648d08c5',1.71188380511419343948e+09);
INSERT INTO "histories" VALUES(77,0,'ef6ad2772aa44d5bb1a854b3599521d6',0.0);
CREATE TABLE jobs (
	id INTEGER NOT NULL, 
	receipt TEXT, 
	delivery TEXT NOT NULL, 
	installation BIGINT NOT NULL, 
	lane TEXT NOT NULL, 
	topic TEXT, 
	task TEXT NOT NULL, 
	state TEXT NOT NULL, 
	claim TEXT, 
	attempts INTEGER NOT NULL, 
	starts INTEGER NOT NULL, 
	created_at DOUBLE NOT NULL, 
	due_at DOUBLE NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (receipt)
);
INSERT INTO "jobs" VALUES(1,'abf08d3d-5cda-4edf-ad0c-74a99cef1680','abf08d3d-5cda-4edf-ad0c-74a99cef1680',10002,'pull:10000:1','refresh','','done',NULL,0,1,1.71188380216084718703e+09,1.71188380216084718703e+09);
INSERT INTO "jobs" VALUES(2,'3d7ac72e-a054-4abd-971b-56fed82358cc','3d7ac72e-a054-4abd-971b-56fed82358cc',10002,'pull:10000:2','refresh','','done',NULL,0,1,1.71188380238233351705e+09,1.71188380238233351705e+09);
INSERT INTO "jobs" VALUES(3,'0cb8d898-db3c-4b89-b8dd-b92fd21fb669','0cb8d898-db3c-4b89-b8dd-b92fd21fb669',10002,'pull:10000:3','refresh','','done',NULL,0,1,1.71188380242138195037e+09,1.71188380242138195037e+09);
INSERT INTO "jobs" VALUES(4,'2f79aabc-ece3-4eb2-b470-ce50e57d7935','2f79aabc-ece3-4eb2-b470-ce50e57d7935',10002,'pull:10000:4','refresh','','done',NULL,0,1,1.71188380244611859323e+09,1.71188380244611859323e+09);
INSERT INTO "jobs" VALUES(5,'ff683a0b-e346-4dd6-87ad-6bb5dff2e886','ff683a0b-e346-4dd6-87ad-6bb5dff2e886',10002,'pull:10000:5','refresh','','done',NULL,0,1,1.71188380247019195559e+09,1.71188380247019195559e+09);
INSERT INTO "jobs" VALUES(6,'bc4b9d0f-140c-4410-9d79-33f594793d03','bc4b9d0f-140c-4410-9d79-33f594793d03',10002,'pull:10000:6','refresh','','done',NULL,0,1,1.71188380249063587185e+09,1.71188380249063587185e+09);
INSERT INTO "jobs" VALUES(7,'ab8a959a-c564-4423-8d96-8307ffcda907','ab8a959a-c564-4423-8d96-8307ffcda907',10002,'pull:10000:7','refresh','','done',NULL,0,1,1.71188380250754332541e+09,1.71188380250754332541e+09);
INSERT INTO "jobs" VALUES(8,'547108bd-d53f-4c84-9e77-6d3226be7be5','547108bd-d53f-4c84-9e77-6d3226be7be5',10002,'pull:11000:1','refresh','','done',NULL,0,1,1.71188380252676105499e+09,1.71188380252676105499e+09);
INSERT INTO "jobs" VALUES(9,'a0f9a5e0-5c45-4b5c-99e8-f39e425a511d','a0f9a5e0-5c45-4b5c-99e8-f39e425a511d',10002,'pull:10000:7','refresh','','done',NULL,0,1,1.71188380254099369046e+09,1.71188380254099369046e+09);
INSERT INTO "jobs" VALUES(10,'7d586cea-702f-4b40-965d-911976b87b78','7d586cea-702f-4b40-965d-911976b87b78',10002,'installation:10002','history:10000','','done',NULL,0,1,1.71188380255441546439e+09,1.71188380255441546439e+09);
INSERT INTO "jobs" VALUES(11,NULL,'2f79aabc-ece3-4eb2-b470-ce50e57d7935',10002,'installation:10002','history:10000','','done',NULL,0,1,1.7118838035633251667e+09,1.7118838035633251667e+09);
INSERT INTO "jobs" VALUES(12,NULL,'547108bd-d53f-4c84-9e77-6d3226be7be5',10002,'installation:10002','history:11000','','done',NULL,0,1,1.71188380409190893174e+09,1.71188380409190893174e+09);
INSERT INTO "jobs" VALUES(13,'09d474aa-88a5-4b42-8919-bac1fa3db4c6','09d474aa-88a5-4b42-8919-bac1fa3db4c6',10002,'pull:10000:1',NULL,'','done',NULL,0,1,1.71188380533641910548e+09,1.71188380533641910548e+09);
INSERT INTO "jobs" VALUES(14,'cd987eb5-ba86-404f-b7e2-9b120a912705','cd987eb5-ba86-404f-b7e2-9b120a912705',10002,'pull:10000:3',NULL,'{"version": 1, "kind": "Button", "fields": {"pull": {"repo": {"owner": "acme", "name": "widgets", "id": 10000}, "number": 3}, "key": "cd987eb5-ba86-404f-b7e2-9b120a912705", "sender": {"login": "contributor", "id": 3664746387}, "identifier": "fix", "check_text": "<!-- relnote:record:1 eyJub3RlIjoiZjMyNzk4YWUwNmE5MDUwNSJ9 -->\n\nThe release note is what users will read about this change in the changelog. Nothing here blocks merging. If a rule is wrong here, `/release-note ignore RULE` silences it. `/release-note help` lists the commands."}}','waiting','bc0628cb56a747a6809d2b0efda3dbd1',0,1,1.71188380554394888877e+09,1.71188380554394888877e+09);
INSERT INTO "jobs" VALUES(15,'4e7f0bb9-6d1a-48f4-88ae-03ff49a45a84','4e7f0bb9-6d1a-48f4-88ae-03ff49a45a84',10002,'pull:10000:4',NULL,'{"version": 1, "kind": "Rerun", "fields": {"pull": {"repo": {"owner": "acme", "name": "widgets", "id": 10000}, "number": 4}, "key": "4e7f0bb9-6d1a-48f4-88ae-03ff49a45a84"}}','waiting',NULL,0,0,1.71188380561985111234e+09,1.71188380561985111234e+09);
INSERT INTO "jobs" VALUES(16,'3b6e524b-ffc2-494b-bd2c-74461c84a38d','3b6e524b-ffc2-494b-bd2c-74461c84a38d',10002,'commit:10000:955961b0c4ec5e0ee1b289fe3b3a78e0b989d812',NULL,'{"version": 1, "kind": "RerunSuite", "fields": {"repo": {"owner": "acme", "name": "widgets", "id": 10000}, "head_sha": "955961b0c4ec5e0ee1b289fe3b3a78e0b989d812", "key": "3b6e524b-ffc2-494b-bd2c-74461c84a38d", "numbers": [5]}}','waiting',NULL,0,0,1.71188380565410947801e+09,1.71188380565410947801e+09);
INSERT INTO "jobs" VALUES(17,'b2651544-b047-4f6a-91c4-22f9c3fe0b49','b2651544-b047-4f6a-91c4-22f9c3fe0b49',10002,'pull:10000:1','refresh','{"version": 1, "kind": "Refresh", "fields": {"pull": {"repo": {"owner": "acme", "name": "widgets", "id": 10000}, "number": 1}, "updated_at": "2024-03-31T11:16:46Z", "head_sha": "9d0a1455f5ce90c3cc2907fd314134d0e2087d79"}}','waiting',NULL,0,0,1.71188380567295622821e+09,1.71188380567295622821e+09);
INSERT INTO "jobs" VALUES(18,'c4e375c8-a67a-41d1-968c-81f9e424b554','c4e375c8-a67a-41d1-968c-81f9e424b554',10002,'pull:10000:2',NULL,'{"version": 1, "kind": "Comment", "fields": {"pull": {"repo": {"owner": "acme", "name": "widgets", "id": 10000}, "number": 2}, "comment_id": 30000, "sender": {"login": "contributor", "id": 3664746387}, "text": "/release-note-none", "seen_body": "No note here."}}','waiting',NULL,0,0,1.71188380569453978542e+09,1.71188380569453978542e+09);
INSERT INTO "jobs" VALUES(19,'4f002afc-75ad-431b-82cd-6127c72dedec','4f002afc-75ad-431b-82cd-6127c72dedec',10002,'commit:10000:a546ff80c163e53112e575b2ccd23eef8d16c561',NULL,'{"version": 1, "kind": "MergeGroup", "fields": {"repo": {"owner": "acme", "name": "widgets", "id": 10000}, "head_sha": "a546ff80c163e53112e575b2ccd23eef8d16c561"}}','waiting',NULL,0,0,1.71188380571091318133e+09,1.71188380571091318133e+09);
INSERT INTO "jobs" VALUES(20,'2ac49e08-cb12-4e3a-8b67-b835537f8aa5','2ac49e08-cb12-4e3a-8b67-b835537f8aa5',10002,'installation:10002','history:10000','{"version": 1, "kind": "SyncHistory", "fields": {"repo": {"owner": "acme", "name": "widgets", "id": 10000}}}','waiting',NULL,0,0,1.7118838057342963219e+09,1.7118838057342963219e+09);
INSERT INTO "jobs" VALUES(21,'21bda83e-66c2-4368-bde6-24c4fad1e7a2','21bda83e-66c2-4368-bde6-24c4fad1e7a2',10002,'installation:10002',NULL,'{"version": 1, "kind": "Forget", "fields": {"repo_ids": [11000], "last_held": []}}','waiting',NULL,0,0,1.71188380575434184079e+09,1.71188380575434184079e+09);
INSERT INTO "jobs" VALUES(22,'rescan','rescan',10002,'installation:10002','rescan:1711883805.8511956','{"version": 1, "kind": "Rescan", "fields": {"since": 1711883805.8511956}}','waiting',NULL,0,0,1.71188380585237526895e+09,1.71188380585237526895e+09);
CREATE TABLE ledgers (
	repo_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	installation BIGINT NOT NULL, 
	ledger TEXT NOT NULL, 
	PRIMARY KEY (repo_id, number)
);
INSERT INTO "ledgers" VALUES(10000,4,10002,'{"record":{"note":"f32798ae06a90505"},"updated_at":"2024-03-31T11:16:42Z"}');
INSERT INTO "ledgers" VALUES(10000,7,10002,'{"record":{"note":"eb3e640e0bac55b2"},"updated_at":"2024-03-31T11:16:43Z"}');
INSERT INTO "ledgers" VALUES(11000,1,10002,'{"record":{"note":"f32798ae06a90505"},"updated_at":"2024-03-31T11:16:42Z"}');
INSERT INTO "ledgers" VALUES(10000,1,10002,'{"record":{"note":"f32798ae06a90505","ignored":[{"rule":"final-period","by":"maintainer","by_writer":true}]},"handled":["comment:18050"],"updated_at":"2024-03-31T11:16:45Z"}');
INSERT INTO "ledgers" VALUES(10000,3,10002,'{"record":{"note":"f32798ae06a90505"},"updated_at":"2024-03-31T11:16:42Z"}');
INSERT INTO "ledgers" VALUES(10000,2,10002,'{"record":{"note":"4f53cda18c2baa0c","shown":{"draft":{"text":"Changed something.","reason":"Drafted from the title."}}},"updated_at":"2024-03-31T11:16:42Z"}');
INSERT INTO "ledgers" VALUES(10000,6,10002,'{"record":{"note":"f32798ae06a90505"},"updated_at":"2024-03-31T11:16:42Z"}');
INSERT INTO "ledgers" VALUES(10000,5,10002,'{"record":{"note":"f32798ae06a90505"},"updated_at":"2024-03-31T11:16:42Z"}');
INSERT INTO "ledgers" VALUES(77,7,10002,'{"record":{"note":"digest","shown":{"draft":{"text":"Added a naïve --> mode.","reason":"From the title.","type":"feature","by_model":true},"basis":"basis","asked_for":"asked-for"},"ignored":[{"rule":"past-tense","by":"maintainer","by_writer":true}],"changes":[{"key":"comment:1","by":"contributor","before":"before","after":"after","refusals":["There is nothing to apply."]}],"has_review":true,"labels_paused":"paused"},"handled":["comment:1","click:2"],"label_rounds":{"state":"state","count":2,"since":1.5},"updated_at":"2020-01-02T03:04:05Z","none_by_exemption":true}');
CREATE TABLE note_sources (
	repo_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	version TEXT NOT NULL, 
	release TEXT, 
	dated TEXT, 
	overrides JSON NOT NULL, 
	PRIMARY KEY (repo_id, name)
);
INSERT INTO "note_sources" VALUES(10000,'pull:7','25c6c7e6283a2932c2f3f117e4ddee46b4f94ea2cf9bca3638666ed592aa405c',NULL,'2024-03-31T11:16:43Z','{}');
INSERT INTO "note_sources" VALUES(10000,'file:CHANGELOG.md','3773eb09b7f28a48870c24d42e14028e7226d528',NULL,NULL,'{}');
INSERT INTO "note_sources" VALUES(11000,'file:CHANGELOG.md','3773eb09b7f28a48870c24d42e14028e7226d528',NULL,NULL,'{}');
INSERT INTO "note_sources" VALUES(77,'release:v1.0.1','imported','v1.0.1','2020-01-02T03:04:05Z','{"8": "Reworded.", "9": null}');
CREATE TABLE notes (
	repo_id BIGINT NOT NULL, 
	source TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	pr INTEGER, 
	ids JSON NOT NULL, 
	author TEXT, 
	releases JSON NOT NULL, 
	kind TEXT, 
	sigs JSON NOT NULL, 
	action_required BOOLEAN NOT NULL, 
	PRIMARY KEY (repo_id, source, position)
);
INSERT INTO "notes" VALUES(10000,'pull:7',0,'Added a `--quiet` flag to the import command.',7,'[]','contributor','[]',NULL,'[]',0);
INSERT INTO "notes" VALUES(10000,'file:CHANGELOG.md',0,'Fixed a crash when the upload queue is empty.',90,'[]','contributor','["v1.1.0"]','Fixed','[]',0);
INSERT INTO "notes" VALUES(11000,'file:CHANGELOG.md',0,'Fixed a crash when the upload queue is empty.',90,'[]','contributor','["v1.1.0"]','Fixed','[]',0);
INSERT INTO "notes" VALUES(77,'release:v1.0.1',0,'Renamed `größe`.

Use `size`.',7,'["WID-12"]','contributor','["v1.0.1", "v1.1.0"]','Feature','["CLI"]',1);
CREATE TABLE notifications (
    message_uuid TEXT NOT NULL DEFAULT (hex(randomblob(16))) PRIMARY KEY,
    destination_uuid TEXT NOT NULL,
    topic TEXT,
    message TEXT NOT NULL,
    created_at_epoch_ms INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000), "serialization" TEXT DEFAULT NULL, "consumed" BOOLEAN NOT NULL DEFAULT FALSE, consumed_by_function_id INTEGER,
    FOREIGN KEY (destination_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE "operation_outputs" (
    workflow_uuid TEXT NOT NULL,
    function_id INTEGER NOT NULL,
    function_name TEXT NOT NULL DEFAULT '',
    output TEXT,
    error TEXT,
    child_workflow_id TEXT,
    started_at_epoch_ms INTEGER,
    completed_at_epoch_ms INTEGER,
    serialization TEXT,
    application_name TEXT DEFAULT NULL,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    PRIMARY KEY (workflow_uuid, function_id)
);
INSERT INTO "operation_outputs" VALUES('a6dc61bc-0aa9-40d1-ab29-e2e240bcbda6',1,'work','null',NULL,NULL,1711883803052,1711883803572,'portable_json','relnote',1711883803000);
INSERT INTO "operation_outputs" VALUES('14ab86db-0305-4c36-a0f9-f554f1fdd64f',1,'work','null',NULL,NULL,1711883803638,1711883803929,'portable_json','relnote',1711883803000);
INSERT INTO "operation_outputs" VALUES('06295ff9-eca0-49d0-ae37-7cdc80b32a43',1,'work','null',NULL,NULL,1711883803977,1711883804111,'portable_json','relnote',1711883804000);
INSERT INTO "operation_outputs" VALUES('b787078f-f349-4c00-b591-d20a3303c37d',1,'work','null',NULL,NULL,1711883804175,1711883804331,'portable_json','relnote',1711883804000);
INSERT INTO "operation_outputs" VALUES('48b6bc20-3f71-4edf-bf74-84db3544f4ab',1,'work','null',NULL,NULL,1711883804391,1711883804486,'portable_json','relnote',1711883804000);
INSERT INTO "operation_outputs" VALUES('59e72ed8-2f58-4026-9a49-ad684e6a0621',1,'work','null',NULL,NULL,1711883804554,1711883804683,'portable_json','relnote',1711883804000);
INSERT INTO "operation_outputs" VALUES('9d3e7779-61c7-486a-82b0-795783a093ba',1,'work','null',NULL,NULL,1711883804738,1711883804863,'portable_json','relnote',1711883804000);
INSERT INTO "operation_outputs" VALUES('37edbc7f-0106-42b9-9cc2-1bb980883ef0',1,'work','null',NULL,NULL,1711883804907,1711883805154,'portable_json','relnote',1711883805000);
INSERT INTO "operation_outputs" VALUES('2ed3ab04-6a47-44ec-834f-f2cf166074c4',1,'work','null',NULL,NULL,1711883805190,1711883805194,'portable_json','relnote',1711883805000);
INSERT INTO "operation_outputs" VALUES('8abc66d2-3c72-42d0-8fe5-ced68c3f7996',1,'work','null',NULL,NULL,1711883805235,1711883805311,'portable_json','relnote',1711883805000);
INSERT INTO "operation_outputs" VALUES('3211a979-c7ae-4468-9e1d-82e6d33e1863',1,'work','null',NULL,NULL,1711883805399,1711883805506,'portable_json','relnote',1711883805000);
CREATE TABLE pauses (
	installation BIGINT NOT NULL, 
	began_at DOUBLE NOT NULL, 
	ends_at DOUBLE NOT NULL, 
	PRIMARY KEY (installation)
);
INSERT INTO "pauses" VALUES(10002,0.0,0.0);
CREATE TABLE queues (
    queue_id TEXT PRIMARY KEY DEFAULT (hex(randomblob(16))),
    name TEXT NOT NULL UNIQUE,
    concurrency INTEGER,
    worker_concurrency INTEGER,
    rate_limit_max INTEGER,
    rate_limit_period_sec REAL,
    priority_enabled BOOLEAN NOT NULL DEFAULT FALSE,
    partition_queue BOOLEAN NOT NULL DEFAULT FALSE,
    polling_interval_sec REAL NOT NULL DEFAULT 1.0,
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    updated_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL, "partition_concurrency" INTEGER DEFAULT NULL, "partition_worker_concurrency" INTEGER DEFAULT NULL, "partition_rate_limit_max" INTEGER DEFAULT NULL, "partition_rate_limit_period_sec" REAL DEFAULT NULL);
INSERT INTO "queues" VALUES('E789CD5D4AFAC2343DF71BF351E21685','lanes',NULL,1,NULL,NULL,1,1,0.25,1711883802000,1711883801993,'relnote',1,NULL,NULL,NULL);
CREATE TABLE relnote_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT relnote_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "relnote_version" VALUES('0003');
CREATE TABLE streams (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    "offset" INTEGER NOT NULL, function_id INTEGER NOT NULL DEFAULT 0, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key, "offset"),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE sweeps (
	name TEXT NOT NULL, 
	swept_at DOUBLE NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "sweeps" VALUES('deliveries',1.71188380223659920688e+09);
CREATE TABLE workers (
	id TEXT NOT NULL, 
	seen_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "workers" VALUES('vm-27251-2cc5be56',1.71188380203404283529e+09);
CREATE TABLE workflow_events (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_events_history (
    workflow_uuid TEXT NOT NULL,
    function_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, function_id, key),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid)
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_input (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    inputs TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_input" VALUES('b787078f-f349-4c00-b591-d20a3303c37d','{"namedArgs":{},"positionalArgs":["pull:10000:1",1711883802.1608472]}',1711883802000);
INSERT INTO "workflow_input" VALUES('59e72ed8-2f58-4026-9a49-ad684e6a0621','{"namedArgs":{},"positionalArgs":["pull:10000:2",1711883802.3823335]}',1711883802000);
INSERT INTO "workflow_input" VALUES('48b6bc20-3f71-4edf-bf74-84db3544f4ab','{"namedArgs":{},"positionalArgs":["pull:10000:3",1711883802.421382]}',1711883802000);
INSERT INTO "workflow_input" VALUES('a6dc61bc-0aa9-40d1-ab29-e2e240bcbda6','{"namedArgs":{},"positionalArgs":["pull:10000:4",1711883802.4461186]}',1711883802000);
INSERT INTO "workflow_input" VALUES('8abc66d2-3c72-42d0-8fe5-ced68c3f7996','{"namedArgs":{},"positionalArgs":["pull:10000:5",1711883802.470192]}',1711883802000);
INSERT INTO "workflow_input" VALUES('9d3e7779-61c7-486a-82b0-795783a093ba','{"namedArgs":{},"positionalArgs":["pull:10000:6",1711883802.4906359]}',1711883802000);
INSERT INTO "workflow_input" VALUES('14ab86db-0305-4c36-a0f9-f554f1fdd64f','{"namedArgs":{},"positionalArgs":["pull:10000:7",1711883802.5075433]}',1711883802000);
INSERT INTO "workflow_input" VALUES('06295ff9-eca0-49d0-ae37-7cdc80b32a43','{"namedArgs":{},"positionalArgs":["pull:11000:1",1711883802.526761]}',1711883802000);
INSERT INTO "workflow_input" VALUES('37edbc7f-0106-42b9-9cc2-1bb980883ef0','{"namedArgs":{},"positionalArgs":["installation:10002",1711883802.5544155]}',1711883802000);
INSERT INTO "workflow_input" VALUES('2ed3ab04-6a47-44ec-834f-f2cf166074c4','{"namedArgs":{},"positionalArgs":["installation:10002",1711883804.091909]}',1711883804000);
INSERT INTO "workflow_input" VALUES('3211a979-c7ae-4468-9e1d-82e6d33e1863','{"namedArgs":{},"positionalArgs":["pull:10000:1",1711883805.336419]}',1711883805000);
INSERT INTO "workflow_input" VALUES('4df474eb-3a8b-4a32-be24-6f3dc27e78c3','{"namedArgs":{},"positionalArgs":["pull:10000:3",1711883805.543949]}',1711883805000);
INSERT INTO "workflow_input" VALUES('c6de0d82-deb6-43bb-99ad-fb7deaa09baa','{"namedArgs":{},"positionalArgs":["pull:10000:4",1711883805.619851]}',1711883805000);
INSERT INTO "workflow_input" VALUES('ba675161-b1f4-456a-b582-08e3c27fbd96','{"namedArgs":{},"positionalArgs":["commit:10000:955961b0c4ec5e0ee1b289fe3b3a78e0b989d812",1711883805.6541095]}',1711883805000);
INSERT INTO "workflow_input" VALUES('0ac11cd6-f148-41f5-87b6-fc0b005a88e5','{"namedArgs":{},"positionalArgs":["pull:10000:1",1711883805.6729562]}',1711883805000);
INSERT INTO "workflow_input" VALUES('433645b4-d621-4dea-b35f-14040f1c144a','{"namedArgs":{},"positionalArgs":["pull:10000:2",1711883805.6945398]}',1711883805000);
INSERT INTO "workflow_input" VALUES('657c275a-222f-439a-abbb-beb8f3380ab6','{"namedArgs":{},"positionalArgs":["commit:10000:a546ff80c163e53112e575b2ccd23eef8d16c561",1711883805.7109132]}',1711883805000);
INSERT INTO "workflow_input" VALUES('6ef93c6b-cca7-40eb-bc6c-0cc75e16cc0a','{"namedArgs":{},"positionalArgs":["installation:10002",1711883805.7342963]}',1711883805000);
INSERT INTO "workflow_input" VALUES('39eac3ee-c665-446f-83e3-ac207192f953','{"namedArgs":{},"positionalArgs":["installation:10002",1711883805.7543418]}',1711883805000);
INSERT INTO "workflow_input" VALUES('1b7792ab-a91b-4165-a6ee-c5121025074e','{"namedArgs":{},"positionalArgs":["installation:10002",1711883805.8523753]}',1711883805000);
CREATE TABLE workflow_output (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    output TEXT,
    error TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_output" VALUES('a6dc61bc-0aa9-40d1-ab29-e2e240bcbda6','null',NULL,1711883803000);
INSERT INTO "workflow_output" VALUES('14ab86db-0305-4c36-a0f9-f554f1fdd64f','null',NULL,1711883803000);
INSERT INTO "workflow_output" VALUES('06295ff9-eca0-49d0-ae37-7cdc80b32a43','null',NULL,1711883804000);
INSERT INTO "workflow_output" VALUES('b787078f-f349-4c00-b591-d20a3303c37d','null',NULL,1711883804000);
INSERT INTO "workflow_output" VALUES('48b6bc20-3f71-4edf-bf74-84db3544f4ab','null',NULL,1711883804000);
INSERT INTO "workflow_output" VALUES('59e72ed8-2f58-4026-9a49-ad684e6a0621','null',NULL,1711883804000);
INSERT INTO "workflow_output" VALUES('9d3e7779-61c7-486a-82b0-795783a093ba','null',NULL,1711883804000);
INSERT INTO "workflow_output" VALUES('37edbc7f-0106-42b9-9cc2-1bb980883ef0','null',NULL,1711883805000);
INSERT INTO "workflow_output" VALUES('2ed3ab04-6a47-44ec-834f-f2cf166074c4','null',NULL,1711883805000);
INSERT INTO "workflow_output" VALUES('8abc66d2-3c72-42d0-8fe5-ced68c3f7996','null',NULL,1711883805000);
INSERT INTO "workflow_output" VALUES('3211a979-c7ae-4468-9e1d-82e6d33e1863','null',NULL,1711883805000);
CREATE TABLE workflow_schedules (
    schedule_id TEXT PRIMARY KEY,
    schedule_name TEXT NOT NULL UNIQUE,
    workflow_name TEXT NOT NULL,
    workflow_class_name TEXT,
    schedule TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'ACTIVE',
    context TEXT NOT NULL
, "last_fired_at" TEXT DEFAULT NULL, "automatic_backfill" BOOLEAN NOT NULL DEFAULT FALSE, "cron_timezone" TEXT DEFAULT NULL, "queue_name" TEXT DEFAULT NULL, "application_name" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL, "queue_partition_key" TEXT DEFAULT NULL);
CREATE TABLE workflow_status (
    workflow_uuid TEXT PRIMARY KEY,
    status TEXT,
    name TEXT,
    authenticated_user TEXT,
    assumed_role TEXT,
    authenticated_roles TEXT,
    request TEXT,
    output TEXT,
    error TEXT,
    executor_id TEXT,
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    updated_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    application_version TEXT,
    application_id TEXT,
    class_name TEXT DEFAULT NULL,
    config_name TEXT DEFAULT NULL,
    recovery_attempts INTEGER DEFAULT 0,
    queue_name TEXT,
    workflow_timeout_ms INTEGER,
    workflow_deadline_epoch_ms INTEGER,
    inputs TEXT,
    started_at_epoch_ms INTEGER,
    deduplication_id TEXT,
    priority INTEGER NOT NULL DEFAULT 0
, queue_partition_key TEXT, forked_from TEXT, "owner_xid" TEXT DEFAULT NULL, "parent_workflow_id" TEXT DEFAULT NULL, "serialization" TEXT DEFAULT NULL, "delay_until_epoch_ms" BIGINT DEFAULT NULL, "was_forked_from" BOOLEAN NOT NULL DEFAULT FALSE, "rate_limited" BOOLEAN NOT NULL DEFAULT FALSE, "completed_at" BIGINT, "attributes" TEXT, "schedule_name" TEXT, "debounce_deadline_epoch_ms" BIGINT DEFAULT NULL, "is_debounced" BOOLEAN NOT NULL DEFAULT FALSE, "application_name" TEXT DEFAULT NULL, "creator_xid" TEXT DEFAULT NULL, "suspend_key" TEXT DEFAULT NULL, "archive_pending" BOOLEAN DEFAULT NULL, "result_waiter_ids" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL);
INSERT INTO "workflow_status" VALUES('b787078f-f349-4c00-b591-d20a3303c37d','SUCCESS','turn',NULL,NULL,NULL,NULL,NULL,NULL,'vm-27251-2cc5be56',1711883802000,1711883804000,'1',NULL,NULL,NULL,1,'lanes',NULL,NULL,NULL,1711883804000,NULL,0,'pull:10000:1',NULL,NULL,NULL,'portable_json',NULL,0,0,1711883804000,'null',NULL,NULL,0,'relnote','9fd3e4ba-5cb7-4dcf-baba-5a824e0b31a9',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('59e72ed8-2f58-4026-9a49-ad684e6a0621','SUCCESS','turn',NULL,NULL,NULL,NULL,NULL,NULL,'vm-27251-2cc5be56',1711883802000,1711883804000,'1',NULL,NULL,NULL,1,'lanes',NULL,NULL,NULL,1711883804000,NULL,0,'pull:10000:2',NULL,NULL,NULL,'portable_json',NULL,0,0,1711883804000,'null',NULL,NULL,0,'relnote','f35d25ae-97bf-4737-8487-1167d53c7a7b',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('48b6bc20-3f71-4edf-bf74-84db3544f4ab','SUCCESS','turn',NULL,NULL,NULL,NULL,NULL,NULL,'vm-27251-2cc5be56',1711883802000,1711883804000,'1',NULL,NULL,NULL,1,'lanes',NULL,NULL,NULL,1711883804000,NULL,0,'pull:10000:3',NULL,NULL,NULL,'portable_json',NULL,0,0,1711883804000,'null',NULL,NULL,0,'relnote','e6ab629d-f3eb-4fc5-bf9b-42cfa491bbb8',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('a6dc61bc-0aa9-40d1-ab29-e2e240bcbda6','SUCCESS','turn',NULL,NULL,NULL,NULL,NULL,NULL,'vm-27251-2cc5be56',1711883802000,1711883803000,'1',NULL,NULL,NULL,1,'lanes',NULL,NULL,NULL,1711883803000,NULL,0,'pull:10000:4',NULL,NULL,NULL,'portable_json',NULL,0,0,1711883803000,'null',NULL,NULL,0,'relnote','a92e3c2b-96b7-4ea6-9e42-58e38142df3b',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('8abc66d2-3c72-42d0-8fe5-ced68c3f7996','SUCCESS','turn',NULL,NULL,NULL,NULL,NULL,NULL,'vm-27251-2cc5be56',1711883802000,1711883805000,'1',NULL,NULL,NULL,1,'lanes',NULL,NULL,NULL,1711883805000,NULL,0,'pull:10000:5',NULL,NULL,NULL,'portable_json',NULL,0,0,1711883805000,'null',NULL,NULL,0,'relnote','374c7b2f-6c43-440e-95d8-0ea10b3cce61',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('9d3e7779-61c7-486a-82b0-795783a093ba','SUCCESS','turn',NULL,NULL,NULL,NULL,NULL,NULL,'vm-27251-2cc5be56',1711883802000,1711883804000,'1',NULL,NULL,NULL,1,'lanes',NULL,NULL,NULL,1711883804000,NULL,0,'pull:10000:6',NULL,NULL,NULL,'portable_json',NULL,0,0,1711883804000,'null',NULL,NULL,0,'relnote','74706bab-c484-49f4-b341-d8cb795003c8',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('14ab86db-0305-4c36-a0f9-f554f1fdd64f','SUCCESS','turn',NULL,NULL,NULL,NULL,NULL,NULL,'vm-27251-2cc5be56',1711883802000,1711883803000,'1',NULL,NULL,NULL,1,'lanes',NULL,NULL,NULL,1711883803000,NULL,0,'pull:10000:7',NULL,NULL,NULL,'portable_json',NULL,0,0,1711883803000,'null',NULL,NULL,0,'relnote','7845c3b2-ec28-4e39-83d5-a24a88142261',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('06295ff9-eca0-49d0-ae37-7cdc80b32a43','SUCCESS','turn',NULL,NULL,NULL,NULL,NULL,NULL,'vm-27251-2cc5be56',1711883802000,1711883804000,'1',NULL,NULL,NULL,1,'lanes',NULL,NULL,NULL,1711883803000,NULL,0,'pull:11000:1',NULL,NULL,NULL,'portable_json',NULL,0,0,1711883804000,'null',NULL,NULL,0,'relnote','e5e6ba48-ab28-4744-ab6c-47da92dbccc0',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('37edbc7f-0106-42b9-9cc2-1bb980883ef0','SUCCESS','turn',NULL,NULL,NULL,NULL,NULL,NULL,'vm-27251-2cc5be56',1711883802000,1711883805000,'1',NULL,NULL,NULL,1,'lanes',NULL,NULL,NULL,1711883804000,NULL,0,'installation:10002',NULL,NULL,NULL,'portable_json',NULL,0,0,1711883805000,'null',NULL,NULL,0,'relnote','075a6178-fa21-442f-a940-5c740e939f0e',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('2ed3ab04-6a47-44ec-834f-f2cf166074c4','SUCCESS','turn',NULL,NULL,NULL,NULL,NULL,NULL,'vm-27251-2cc5be56',1711883804000,1711883805000,'1',NULL,NULL,NULL,1,'lanes',NULL,NULL,NULL,1711883805000,NULL,0,'installation:10002',NULL,NULL,NULL,'portable_json',NULL,0,0,1711883805000,'null',NULL,NULL,0,'relnote','2bc17ef0-2877-49ac-b805-de735cd8eee8',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('3211a979-c7ae-4468-9e1d-82e6d33e1863','SUCCESS','turn',NULL,NULL,NULL,NULL,NULL,NULL,'vm-27251-2cc5be56',1711883805000,1711883805000,'1',NULL,NULL,NULL,1,'lanes',NULL,NULL,NULL,1711883805000,NULL,0,'pull:10000:1',NULL,NULL,NULL,'portable_json',NULL,0,0,1711883805000,'null',NULL,NULL,0,'relnote','e698f9e5-156a-4819-910a-2a08c0020230',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('4df474eb-3a8b-4a32-be24-6f3dc27e78c3','PENDING','turn',NULL,NULL,NULL,NULL,NULL,NULL,'vm-27251-2cc5be56',1711883805000,1711883805000,'1',NULL,NULL,NULL,1,'lanes',NULL,NULL,NULL,1711883805000,NULL,0,'pull:10000:3',NULL,'bdb0fe58-e9d5-41e3-a0c9-7df862e0c5ae',NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'relnote','c5d691fe-97ad-4c0b-b271-2c6402bdde91',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('c6de0d82-deb6-43bb-99ad-fb7deaa09baa','ENQUEUED','turn',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1711883805000,1711883805000,'1',NULL,NULL,NULL,0,'lanes',NULL,NULL,NULL,NULL,NULL,0,'pull:10000:4',NULL,NULL,NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'relnote','f8cfe650-9a00-4d73-8135-c668c35dce8c',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('ba675161-b1f4-456a-b582-08e3c27fbd96','ENQUEUED','turn',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1711883805000,1711883805000,'1',NULL,NULL,NULL,0,'lanes',NULL,NULL,NULL,NULL,NULL,0,'commit:10000:955961b0c4ec5e0ee1b289fe3b3a78e0b989d812',NULL,NULL,NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'relnote','8dad607b-9470-41be-b69c-2124d7cf5f67',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('0ac11cd6-f148-41f5-87b6-fc0b005a88e5','ENQUEUED','turn',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1711883805000,1711883805000,'1',NULL,NULL,NULL,0,'lanes',NULL,NULL,NULL,NULL,NULL,0,'pull:10000:1',NULL,NULL,NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'relnote','103a5fe9-b0c4-4307-a6ae-c1771711bbf7',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('433645b4-d621-4dea-b35f-14040f1c144a','ENQUEUED','turn',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1711883805000,1711883805000,'1',NULL,NULL,NULL,0,'lanes',NULL,NULL,NULL,NULL,NULL,0,'pull:10000:2',NULL,NULL,NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'relnote','a5280aab-41d4-4b2e-b2ca-483b3dacbfce',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('657c275a-222f-439a-abbb-beb8f3380ab6','ENQUEUED','turn',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1711883805000,1711883805000,'1',NULL,NULL,NULL,0,'lanes',NULL,NULL,NULL,NULL,NULL,0,'commit:10000:a546ff80c163e53112e575b2ccd23eef8d16c561',NULL,NULL,NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'relnote','51dd7b10-97b5-4cdd-ae1b-ac7bb0d7bcce',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('6ef93c6b-cca7-40eb-bc6c-0cc75e16cc0a','ENQUEUED','turn',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1711883805000,1711883805000,'1',NULL,NULL,NULL,0,'lanes',NULL,NULL,NULL,NULL,NULL,0,'installation:10002',NULL,NULL,NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'relnote','d61c970d-0f35-4cbc-a8a4-78f3809057a3',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('39eac3ee-c665-446f-83e3-ac207192f953','ENQUEUED','turn',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1711883805000,1711883805000,'1',NULL,NULL,NULL,0,'lanes',NULL,NULL,NULL,NULL,NULL,0,'installation:10002',NULL,NULL,NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'relnote','2bb70b9c-96ed-44ed-bbb4-081b7b09a87f',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('1b7792ab-a91b-4165-a6ee-c5121025074e','ENQUEUED','turn',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1711883805000,1711883805000,'1',NULL,NULL,NULL,0,'lanes',NULL,NULL,NULL,NULL,NULL,0,'installation:10002',NULL,NULL,NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'relnote','68296233-1af3-42d8-b1bd-389fb5394879',NULL,NULL,NULL,NULL,NULL);
CREATE TABLE writes (
	id INTEGER NOT NULL, 
	installation BIGINT NOT NULL, 
	sent_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "writes" VALUES(1,10002,1.71188380352323031422e+09);
INSERT INTO "writes" VALUES(2,10002,1.7118838035468330383e+09);
INSERT INTO "writes" VALUES(3,10002,1.7118838040541312695e+09);
INSERT INTO "writes" VALUES(4,10002,1.71188380407010483745e+09);
INSERT INTO "writes" VALUES(5,10002,1.71188380429507112498e+09);
INSERT INTO "writes" VALUES(6,10002,1.71188380431021404263e+09);
INSERT INTO "writes" VALUES(7,10002,1711883804.45002);
INSERT INTO "writes" VALUES(8,10002,1.71188380446136283871e+09);
INSERT INTO "writes" VALUES(9,10002,1.71188380464116358752e+09);
INSERT INTO "writes" VALUES(10,10002,1.71188380466421842572e+09);
INSERT INTO "writes" VALUES(11,10002,1.71188380481696844105e+09);
INSERT INTO "writes" VALUES(12,10002,1.71188380483040404316e+09);
INSERT INTO "writes" VALUES(13,10002,1.71188380527446794504e+09);
INSERT INTO "writes" VALUES(14,10002,1.71188380528527736663e+09);
INSERT INTO "writes" VALUES(15,10002,1.71188380544811296463e+09);
INSERT INTO "writes" VALUES(16,10002,1.71188380547074413297e+09);
INSERT INTO "writes" VALUES(17,10002,1.71188380548802661891e+09);
CREATE INDEX ix_ledgers_installation ON ledgers (installation);
CREATE INDEX ix_histories_installation ON histories (installation);
CREATE INDEX ix_jobs_state_lane ON jobs (state, lane);
CREATE INDEX ix_writes_installation_sent_at ON writes (installation, sent_at);
CREATE INDEX workflow_status_created_at_index ON workflow_status (created_at);
CREATE INDEX idx_workflow_topic ON notifications (destination_uuid, topic);
CREATE INDEX "idx_workflow_status_delayed" ON "workflow_status" ("delay_until_epoch_ms") WHERE status = 'DELAYED';
CREATE INDEX "idx_workflow_status_forked_from" ON "workflow_status" ("forked_from") WHERE "forked_from" IS NOT NULL;
CREATE INDEX "idx_workflow_status_parent_workflow_id" ON "workflow_status" ("parent_workflow_id") WHERE "parent_workflow_id" IS NOT NULL;
CREATE UNIQUE INDEX "uq_workflow_status_dedup_id" ON "workflow_status" ("queue_name", "deduplication_id") WHERE "deduplication_id" IS NOT NULL;
CREATE INDEX "idx_workflow_status_pending" ON "workflow_status" ("created_at") WHERE "status" = 'PENDING';
CREATE INDEX "idx_workflow_status_failed" ON "workflow_status" ("status", "created_at") WHERE "status" IN ('ERROR', 'CANCELLED', 'MAX_RECOVERY_ATTEMPTS_EXCEEDED');
CREATE INDEX "idx_workflow_status_rate_limited" ON "workflow_status" ("queue_name", "started_at_epoch_ms") WHERE "rate_limited" = TRUE;
CREATE INDEX "idx_workflow_status_completed_at" ON "workflow_status" ("completed_at") WHERE "completed_at" IS NOT NULL;
CREATE INDEX "idx_workflow_status_started_at" ON "workflow_status" ("started_at_epoch_ms") WHERE "started_at_epoch_ms" IS NOT NULL;
CREATE INDEX "idx_workflow_status_schedule_name" ON "workflow_status" ("schedule_name") WHERE "schedule_name" IS NOT NULL;
CREATE UNIQUE INDEX "uq_application_versions_owner_version"
    ON application_versions ("application_name", "version_name")
    WHERE "application_name" IS NOT NULL;
CREATE UNIQUE INDEX "uq_application_versions_unclaimed_version"
    ON application_versions ("version_name")
    WHERE "application_name" IS NULL;
CREATE INDEX idx_workflow_input_retention
    ON workflow_input (retention_timestamp);
CREATE INDEX idx_workflow_output_retention
    ON workflow_output (retention_timestamp);
CREATE INDEX idx_operation_outputs_retention
    ON operation_outputs (retention_timestamp);
CREATE INDEX "idx_workflow_status_in_flight_v2" ON "workflow_status" ("queue_name", "status", "priority", "created_at", "application_name") WHERE "status" IN ('ENQUEUED', 'PENDING');
CREATE INDEX "idx_workflow_status_partition_dequeue_v3" ON "workflow_status" ("queue_name", "status", "queue_partition_key", "priority", "created_at", "workflow_uuid", "application_name") WHERE "status" IN ('ENQUEUED', 'PENDING') AND "queue_partition_key" IS NOT NULL;
CREATE INDEX "idx_operation_outputs_completed_at_function_name_v2" ON "operation_outputs" ("completed_at_epoch_ms", "function_name", "application_name");
CREATE INDEX "idx_application_versions_timestamp" ON "application_versions" ("version_timestamp" DESC);
CREATE INDEX "idx_application_versions_owner_timestamp" ON "application_versions" ("application_name", "version_timestamp" DESC);
CREATE INDEX "idx_workflow_status_suspended" ON "workflow_status" ("delay_until_epoch_ms") WHERE "status" = 'SUSPENDED';
CREATE INDEX "idx_workflow_status_deadline_v2" ON "workflow_status" ("workflow_deadline_epoch_ms") WHERE "status" IN ('ENQUEUED', 'PENDING', 'DELAYED', 'SUSPENDED') AND "workflow_deadline_epoch_ms" IS NOT NULL;
CREATE INDEX "idx_external_objects_store_created_at" ON "external_objects" ("store_id", "created_at");
CREATE INDEX "idx_workflow_status_archive_pending" ON "workflow_status" ("application_name", "completed_at", "workflow_uuid") WHERE "archive_pending" IS TRUE;
CREATE INDEX "idx_workflow_status_object" ON "workflow_status" ("object_name", "created_at", "application_name") WHERE "object_name" IS NOT NULL;
CREATE INDEX "idx_workflow_status_object_id" ON "workflow_status" ("object_id", "created_at", "application_name") WHERE "object_id" IS NOT NULL;
COMMIT;
