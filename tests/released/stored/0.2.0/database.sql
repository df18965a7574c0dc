BEGIN TRANSACTION;
CREATE TABLE application_versions (
    version_id TEXT NOT NULL PRIMARY KEY,
    version_name TEXT NOT NULL UNIQUE,
    version_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL);
INSERT INTO "application_versions" VALUES('3490a9b1-202c-44c3-ac4e-6c33c1239d59','1',1712297932000,1712297932000,'relnote');
CREATE TABLE dbos_migrations (version INTEGER NOT NULL PRIMARY KEY);
INSERT INTO "dbos_migrations" VALUES(142);
CREATE TABLE dependencies (
	repo_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	subject TEXT NOT NULL, 
	installation BIGINT NOT NULL, 
	owner TEXT NOT NULL, 
	name TEXT NOT NULL, 
	PRIMARY KEY (repo_id, number, subject)
);
INSERT INTO "dependencies" VALUES(10000,1,'commit:9d0a1455f5ce90c3cc2907fd314134d0e2087d79',10002,'acme','widgets');
INSERT INTO "dependencies" VALUES(10000,2,'commit:7e33994155272e30d34126cc5b09f84ec0384f73',10002,'acme','widgets');
INSERT INTO "dependencies" VALUES(10000,3,'commit:5079792eaa972ed6b4f329d56bb791b2ae49e980',10002,'acme','widgets');
INSERT INTO "dependencies" VALUES(10000,4,'commit:e0d040ba85a5cfb3ac9952e740ed2d5449a3a66d',10002,'acme','widgets');
INSERT INTO "dependencies" VALUES(10000,5,'commit:955961b0c4ec5e0ee1b289fe3b3a78e0b989d812',10002,'acme','widgets');
INSERT INTO "dependencies" VALUES(10000,6,'commit:bbd297c59da90ef90496082b3475688a142f1b67',10002,'acme','widgets');
INSERT INTO "dependencies" VALUES(11000,1,'commit:64c0317a6d30d63128c621593ee8a38d6abf3745',10002,'acme','leaving');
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
INSERT INTO "histories" VALUES(10000,10002,'696b670938ac4f68ae5dac86f917fcba',1.71229793708741855626e+09);
INSERT INTO "histories" VALUES(11000,10002,'ef178e6429ca402dae6cb76740e13da0',1.71229793661705541611e+09);
INSERT INTO "histories" VALUES(20000,10002,'a48a7119d4844b2a99072c044a274ba1',1.71229793741362810131e+09);
INSERT INTO "histories" VALUES(77,0,'f1909e7513f14950a5e8c1fb06ceb429',0.0);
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
	due_at DOUBLE NOT NULL, priority INTEGER DEFAULT '1' NOT NULL, cause TEXT, 
	PRIMARY KEY (id), 
	UNIQUE (receipt)
);
INSERT INTO "jobs" VALUES(1,'0b416dbe-1dfb-4a05-8ab9-f1527adaea3f','0b416dbe-1dfb-4a05-8ab9-f1527adaea3f',10002,'pull:10000:1','refresh','','done',NULL,0,1,1.71229793283324289326e+09,1.71229793283324289326e+09,1,'10002 3664746387 pull_request opened');
INSERT INTO "jobs" VALUES(2,'cae9c00f-a105-411b-87c0-4d822aa3a03b','cae9c00f-a105-411b-87c0-4d822aa3a03b',10002,'pull:10000:2','refresh','','done',NULL,0,1,1.71229793294411396977e+09,1.71229793294411396977e+09,1,'10002 3664746387 pull_request opened');
INSERT INTO "jobs" VALUES(3,'1697f7d4-6f80-458a-aedd-e42202f9dfdc','1697f7d4-6f80-458a-aedd-e42202f9dfdc',10002,'pull:10000:3','refresh','','done',NULL,0,1,1.71229793302334070206e+09,1.71229793302334070206e+09,1,'10002 3664746387 pull_request opened');
INSERT INTO "jobs" VALUES(4,'17075071-8a5c-4e1a-930b-26029c8f97c3','17075071-8a5c-4e1a-930b-26029c8f97c3',10002,'pull:10000:4','refresh','','done',NULL,0,1,1.71229793311401534078e+09,1.71229793311401534078e+09,1,'10002 3664746387 pull_request opened');
INSERT INTO "jobs" VALUES(5,'d5d86a55-3110-4096-b275-91f310a4bf28','d5d86a55-3110-4096-b275-91f310a4bf28',10002,'pull:10000:5','refresh','','done',NULL,0,1,1.71229793316986393927e+09,1.71229793316986393927e+09,1,'10002 3664746387 pull_request opened');
INSERT INTO "jobs" VALUES(6,'0efb4ec5-c0df-4e32-904e-93f4d7eb9bee','0efb4ec5-c0df-4e32-904e-93f4d7eb9bee',10002,'pull:10000:6','refresh','','done',NULL,0,1,1.7122979333666577339e+09,1.7122979333666577339e+09,1,'10002 3664746387 pull_request opened');
INSERT INTO "jobs" VALUES(7,'18a35258-111b-48bd-983c-d39855584b58','18a35258-111b-48bd-983c-d39855584b58',10002,'pull:10000:7','refresh','','done',NULL,0,1,1.71229793345070290563e+09,1.71229793345070290563e+09,1,'10002 3664746387 pull_request opened');
INSERT INTO "jobs" VALUES(8,'5a0de35e-eed2-4d94-964c-a85cba1b476d','5a0de35e-eed2-4d94-964c-a85cba1b476d',10002,'pull:11000:1','refresh','','done',NULL,0,1,1.71229793349632310869e+09,1.71229793349632310869e+09,1,'10002 3664746387 pull_request opened');
INSERT INTO "jobs" VALUES(9,'dba15e3b-bf20-4b46-9d19-ae10e7be168d','dba15e3b-bf20-4b46-9d19-ae10e7be168d',10002,'pull:10000:7','refresh','','done',NULL,0,1,1.71229793355428838727e+09,1.71229793355428838727e+09,1,'10002 245448194 pull_request closed');
INSERT INTO "jobs" VALUES(10,'383d0043-1e49-4fd8-8183-b418fd46c0bc','383d0043-1e49-4fd8-8183-b418fd46c0bc',10002,'installation:10002','history:10000','','done',NULL,0,1,1.71229793358216166501e+09,1.71229793358216166501e+09,2,'10002 245448194 push None');
INSERT INTO "jobs" VALUES(11,'9a411c24-e3f0-4f82-bade-796fe175d2fc','9a411c24-e3f0-4f82-bade-796fe175d2fc',10002,'installation:10002','history:20000','','done',NULL,0,1,1.71229793720360326764e+09,1.71229793720360326764e+09,2,'10002 245448194 push None');
INSERT INTO "jobs" VALUES(12,'feadb9d4-0a34-4537-a583-faa94ef86d72','feadb9d4-0a34-4537-a583-faa94ef86d72',10002,'pull:10000:1',NULL,'','done',NULL,0,1,1.71229793771651268006e+09,1.71229793771651268006e+09,1,'10002 245448194 issue_comment created');
INSERT INTO "jobs" VALUES(13,'e53c180a-6773-4380-b36e-5be06aab2fb8','e53c180a-6773-4380-b36e-5be06aab2fb8',10002,'pull:10000:3',NULL,'{"version": 1, "kind": "Button", "fields": {"pull": {"repo": {"owner": "acme", "name": "widgets", "id": 10000}, "number": 3}, "key": "e53c180a-6773-4380-b36e-5be06aab2fb8", "sender": {"login": "contributor", "id": 3664746387}, "identifier": "fix", "check_text": "<!-- relnote:record:1 eyJub3RlIjoiZjMyNzk4YWUwNmE5MDUwNSJ9 -->\n\nThe release note is what users will read about this change in the changelog. Nothing here blocks merging. If a rule is wrong here, `/release-note ignore RULE` silences it. `/release-note help` lists the commands."}}','waiting','22b9968c4d9e474286a4c2cc7c3502b9',0,1,1.71229793841911315916e+09,1.71229793841911315916e+09,1,'10002 3664746387 check_run requested_action');
INSERT INTO "jobs" VALUES(14,'7609c91c-9f50-486a-9390-ce161ea011b7','7609c91c-9f50-486a-9390-ce161ea011b7',10002,'pull:10000:4',NULL,'{"version": 1, "kind": "Rerun", "fields": {"pull": {"repo": {"owner": "acme", "name": "widgets", "id": 10000}, "number": 4}, "key": "7609c91c-9f50-486a-9390-ce161ea011b7"}}','waiting',NULL,0,0,1.71229793848697948457e+09,1.71229793848697948457e+09,1,'10002 245448194 check_run rerequested');
INSERT INTO "jobs" VALUES(15,'d0dc1146-4959-411c-9808-f01bd0f7a689','d0dc1146-4959-411c-9808-f01bd0f7a689',10002,'commit:10000:955961b0c4ec5e0ee1b289fe3b3a78e0b989d812',NULL,'{"version": 1, "kind": "RerunSuite", "fields": {"repo": {"owner": "acme", "name": "widgets", "id": 10000}, "head_sha": "955961b0c4ec5e0ee1b289fe3b3a78e0b989d812", "key": "d0dc1146-4959-411c-9808-f01bd0f7a689", "numbers": [5]}}','waiting',NULL,0,0,1.71229793852747750283e+09,1.71229793852747750283e+09,1,'10002 245448194 check_suite rerequested');
INSERT INTO "jobs" VALUES(16,'f5b96798-8e90-43f4-84ed-d2b114b663b8','f5b96798-8e90-43f4-84ed-d2b114b663b8',10002,'pull:10000:1','refresh','{"version": 1, "kind": "Refresh", "fields": {"pull": {"repo": {"owner": "acme", "name": "widgets", "id": 10000}, "number": 1}, "updated_at": "2024-04-05T06:18:58Z", "head_sha": "9d0a1455f5ce90c3cc2907fd314134d0e2087d79", "quiet": false, "labels": null}}','waiting',NULL,0,0,1.7122979385469090938e+09,1.7122979385469090938e+09,1,'10002 3664746387 pull_request edited');
INSERT INTO "jobs" VALUES(17,'770e989c-277d-4628-ac72-d6182f5b54e0','770e989c-277d-4628-ac72-d6182f5b54e0',10002,'pull:10000:2',NULL,'{"version": 1, "kind": "Comment", "fields": {"pull": {"repo": {"owner": "acme", "name": "widgets", "id": 10000}, "number": 2}, "comment_id": 30000, "sender": {"login": "contributor", "id": 3664746387}, "text": "/release-note-none", "seen_body": "No note here.", "seen_title": "Change something", "seen_at": "2024-04-05T06:18:58Z"}}','waiting',NULL,0,0,1712297938.58001,1712297938.58001,1,'10002 3664746387 issue_comment created');
INSERT INTO "jobs" VALUES(18,'ddeb3304-7e8a-4aa9-9f42-eab6b8de1d93','ddeb3304-7e8a-4aa9-9f42-eab6b8de1d93',10002,'commit:10000:a546ff80c163e53112e575b2ccd23eef8d16c561',NULL,'{"version": 1, "kind": "MergeGroup", "fields": {"repo": {"owner": "acme", "name": "widgets", "id": 10000}, "head_sha": "a546ff80c163e53112e575b2ccd23eef8d16c561"}}','waiting',NULL,0,0,1.71229793862705755233e+09,1.71229793862705755233e+09,0,'10002 245448194 merge_group checks_requested');
INSERT INTO "jobs" VALUES(19,'3a97f0f3-fb16-4a20-8c68-d605e2ba94a2','3a97f0f3-fb16-4a20-8c68-d605e2ba94a2',10002,'installation:10002','history:10000','{"version": 1, "kind": "SyncHistory", "fields": {"repo": {"owner": "acme", "name": "widgets", "id": 10000}}}','waiting',NULL,0,0,1.71229793866998791698e+09,1.71229793866998791698e+09,2,'10002 245448194 push None');
INSERT INTO "jobs" VALUES(20,'f9ab0df4-7557-4049-98d0-36eeae5cf396','f9ab0df4-7557-4049-98d0-36eeae5cf396',10002,'installation:10002',NULL,'{"version": 1, "kind": "Forget", "fields": {"repo_ids": [11000], "last_held": []}}','waiting',NULL,0,0,1.7122979387141063213e+09,1.7122979387141063213e+09,2,'10002 245448194 installation_repositories removed');
INSERT INTO "jobs" VALUES(21,'rescan','rescan',10002,'installation:10002','rescan:0:10000','{"version": 1, "kind": "Rescan", "fields": {"since": 0, "repo": {"owner": "acme", "name": "widgets", "id": 10000}}}','waiting',NULL,0,0,1.71229793875857710843e+09,1.71229793875857710843e+09,2,NULL);
INSERT INTO "jobs" VALUES(22,'quiet','quiet',10002,'pull:10000:6','refresh','{"version": 1, "kind": "Refresh", "fields": {"pull": {"repo": {"owner": "acme", "name": "widgets", "id": 10000}, "number": 6}, "updated_at": "2020-01-02T03:04:05Z", "head_sha": "bbd297c59da90ef90496082b3475688a142f1b67", "quiet": true, "labels": ["bug"]}}','waiting',NULL,0,0,1.7122979387614855766e+09,1.7122979387614855766e+09,2,NULL);
INSERT INTO "jobs" VALUES(23,'uninstalled','uninstalled',99,'installation:99',NULL,'{"version": 1, "kind": "Forget", "fields": {"repo_ids": null, "last_held": [78]}}','waiting',NULL,0,0,1.71229793876281142237e+09,1.71229793876281142237e+09,2,NULL);
CREATE TABLE ledgers (
	repo_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	installation BIGINT NOT NULL, 
	ledger TEXT NOT NULL, 
	PRIMARY KEY (repo_id, number)
);
INSERT INTO "ledgers" VALUES(10000,1,10002,'{"record":{"note":"f32798ae06a90505","ignored":[{"rule":"final-period","by":"maintainer","by_writer":true}]},"handled":["comment:20055"],"updated_at":"2024-04-05T06:18:57Z","note_since":"2024-04-05T06:18:52Z","changed_by":"comment:20055"}');
INSERT INTO "ledgers" VALUES(10000,2,10002,'{"record":{"note":"4f53cda18c2baa0c","shown":{"draft":{"text":"Changed something.","reason":"Drafted from the title."}}},"updated_at":"2024-04-05T06:18:52Z","note_since":"2024-04-05T06:18:52Z"}');
INSERT INTO "ledgers" VALUES(10000,3,10002,'{"record":{"note":"f32798ae06a90505"},"updated_at":"2024-04-05T06:18:52Z","note_since":"2024-04-05T06:18:52Z"}');
INSERT INTO "ledgers" VALUES(10000,4,10002,'{"record":{"note":"f32798ae06a90505"},"updated_at":"2024-04-05T06:18:52Z","note_since":"2024-04-05T06:18:52Z"}');
INSERT INTO "ledgers" VALUES(10000,5,10002,'{"record":{"note":"f32798ae06a90505"},"updated_at":"2024-04-05T06:18:52Z","note_since":"2024-04-05T06:18:52Z"}');
INSERT INTO "ledgers" VALUES(10000,6,10002,'{"record":{"note":"f32798ae06a90505"},"updated_at":"2024-04-05T06:18:52Z","note_since":"2024-04-05T06:18:52Z"}');
INSERT INTO "ledgers" VALUES(10000,7,10002,'{"record":{"note":"eb3e640e0bac55b2"},"updated_at":"2024-04-05T06:18:53Z","note_since":"2024-04-05T06:18:53Z"}');
INSERT INTO "ledgers" VALUES(11000,1,10002,'{"record":{"note":"f32798ae06a90505"},"updated_at":"2024-04-05T06:18:52Z","note_since":"2024-04-05T06:18:52Z"}');
INSERT INTO "ledgers" VALUES(77,7,10002,'{"record":{"note":"digest","shown":{"draft":{"text":"Added a naïve --> mode.","reason":"From the title.","type":"feature","by_model":true},"basis":"basis","asked_for":"asked-for"},"ignored":[{"rule":"past-tense","by":"maintainer","by_writer":true}],"changes":[{"key":"comment:1","by":"contributor","before":"before","after":"after","refusals":["There is nothing to apply."]}],"has_review":true,"labels_paused":"paused","none_by_exemption":true,"quiet_at":"quiet","refused":["The label was not set."],"sign_off":{"by":"maintainer","note":"digest"}},"handled":["comment:1","click:2"],"label_rounds":{"state":"state","count":2,"since":1.5},"updated_at":"2020-01-02T03:04:05Z","none_by_exemption":true,"labels_left":["release-note"],"note_since":"2020-01-01T00:00:00Z","changed_by":"comment:1"}');
CREATE TABLE note_sources (
	repo_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	version TEXT NOT NULL, 
	release TEXT, 
	dated TEXT, 
	overrides JSON NOT NULL, 
	PRIMARY KEY (repo_id, name)
);
INSERT INTO "note_sources" VALUES(10000,'file:CHANGELOG.md','3773eb09b7f28a48870c24d42e14028e7226d528 2',NULL,NULL,'{}');
INSERT INTO "note_sources" VALUES(10000,'pull:7','4834c40a829b3be326ec4db0def22e98a0408e6f2401b78cfe4b0d45057e6802',NULL,'2024-04-05T06:18:53Z','{}');
INSERT INTO "note_sources" VALUES(11000,'file:CHANGELOG.md','3773eb09b7f28a48870c24d42e14028e7226d528 2',NULL,NULL,'{}');
INSERT INTO "note_sources" VALUES(20000,'release:v2.0.0','8601da6025139680992db532047b6fbdb352dedf34d24b8d288ee2b149028bfe 2','v2.0.0','2024-04-05T06:18:57Z','{}');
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
	action_required BOOLEAN NOT NULL, ends_after_reference BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (repo_id, source, position)
);
INSERT INTO "notes" VALUES(10000,'file:CHANGELOG.md',0,'Fixed a crash when the upload queue is empty.',90,'[]','contributor','["v1.1.0"]','Fixed','[]',0,0);
INSERT INTO "notes" VALUES(10000,'pull:7',0,'Added a `--quiet` flag to the import command.',7,'[]','contributor','[]',NULL,'[]',0,0);
INSERT INTO "notes" VALUES(11000,'file:CHANGELOG.md',0,'Fixed a crash when the upload queue is empty.',90,'[]','contributor','["v1.1.0"]','Fixed','[]',0,0);
INSERT INTO "notes" VALUES(20000,'release:v2.0.0',0,'Fixed the order of the columns in exported tables',40,'[]',NULL,'["v2.0.0"]',NULL,'[]',0,1);
INSERT INTO "notes" VALUES(77,'release:v1.0.1',0,'Renamed `größe`.

Use `size`.',7,'["WID-12"]','contributor','["v1.0.1", "v1.1.0"]','Feature','["CLI"]',1,1);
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
INSERT INTO "operation_outputs" VALUES('c244a299-19fb-43c0-a3ec-780e8fa12364',1,'work','null',NULL,NULL,1712297934029,1712297934744,'portable_json','relnote',1712297934000);
INSERT INTO "operation_outputs" VALUES('d34a051f-1c39-47bf-bc23-9785941e692b',1,'work','null',NULL,NULL,1712297934777,1712297935000,'portable_json','relnote',1712297935000);
INSERT INTO "operation_outputs" VALUES('dbca43d3-2975-4e27-8b1c-ffc1fa88ec6e',1,'work','null',NULL,NULL,1712297935080,1712297935262,'portable_json','relnote',1712297935000);
INSERT INTO "operation_outputs" VALUES('72d17f54-a950-4f0e-839a-05bf9b9eed5c',1,'work','null',NULL,NULL,1712297935358,1712297935539,'portable_json','relnote',1712297935000);
INSERT INTO "operation_outputs" VALUES('69a62a1d-c4aa-498c-9fca-11be175f03a4',1,'work','null',NULL,NULL,1712297935711,1712297935953,'portable_json','relnote',1712297935000);
INSERT INTO "operation_outputs" VALUES('31cb3045-dd2f-4f4e-a15c-28abf03ae0ed',1,'work','null',NULL,NULL,1712297936018,1712297936215,'portable_json','relnote',1712297936000);
INSERT INTO "operation_outputs" VALUES('a47075d0-a4dc-4ad3-ae3d-32f9aa3197ee',1,'work','null',NULL,NULL,1712297936329,1712297936458,'portable_json','relnote',1712297936000);
INSERT INTO "operation_outputs" VALUES('cd689665-dd56-4860-aaec-b3353f66d19d',1,'work','null',NULL,NULL,1712297936555,1712297936788,'portable_json','relnote',1712297936000);
INSERT INTO "operation_outputs" VALUES('826151ea-9d11-42a2-b57b-d9fd0036af1f',1,'work','null',NULL,NULL,1712297937026,1712297937120,'portable_json','relnote',1712297937000);
INSERT INTO "operation_outputs" VALUES('bfcccabe-f243-4b82-b8d6-02f09b1d97dc',1,'work','null',NULL,NULL,1712297937328,1712297937677,'portable_json','relnote',1712297937000);
INSERT INTO "operation_outputs" VALUES('33135efd-1f23-4000-8baf-dba9a05bc0ca',1,'work','null',NULL,NULL,1712297937997,1712297938367,'portable_json','relnote',1712297938000);
CREATE TABLE past_changes (
	repo_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	installation BIGINT NOT NULL, 
	merged_at TEXT NOT NULL, 
	change TEXT NOT NULL, 
	PRIMARY KEY (repo_id, number)
);
INSERT INTO "past_changes" VALUES(10000,7,10002,'2024-04-05T06:18:52Z','{"title": "Change something", "paths": [], "note": "Added a `--quiet` flag to the import command.", "number": 7, "kind": null, "components": []}');
INSERT INTO "past_changes" VALUES(20000,16,10002,'2024-04-05T06:18:57Z','{"title": "rt: skip 17 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 17 rows.", "number": 16, "kind": null, "components": []}');
INSERT INTO "past_changes" VALUES(20000,15,10002,'2024-04-05T06:18:57Z','{"title": "rt: skip 16 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 16 rows.", "number": 15, "kind": null, "components": []}');
INSERT INTO "past_changes" VALUES(20000,14,10002,'2024-04-05T06:18:57Z','{"title": "rt: skip 15 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 15 rows.", "number": 14, "kind": null, "components": []}');
INSERT INTO "past_changes" VALUES(20000,13,10002,'2024-04-05T06:18:57Z','{"title": "rt: skip 14 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 14 rows.", "number": 13, "kind": null, "components": []}');
INSERT INTO "past_changes" VALUES(20000,12,10002,'2024-04-05T06:18:57Z','{"title": "rt: skip 13 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 13 rows.", "number": 12, "kind": null, "components": []}');
INSERT INTO "past_changes" VALUES(20000,11,10002,'2024-04-05T06:18:57Z','{"title": "rt: skip 12 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 12 rows.", "number": 11, "kind": null, "components": []}');
INSERT INTO "past_changes" VALUES(20000,10,10002,'2024-04-05T06:18:57Z','{"title": "rt: skip 11 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 11 rows.", "number": 10, "kind": null, "components": []}');
INSERT INTO "past_changes" VALUES(20000,9,10002,'2024-04-05T06:18:57Z','{"title": "rt: skip 10 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 10 rows.", "number": 9, "kind": null, "components": []}');
INSERT INTO "past_changes" VALUES(20000,8,10002,'2024-04-05T06:18:57Z','{"title": "rt: skip 9 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 9 rows.", "number": 8, "kind": null, "components": []}');
INSERT INTO "past_changes" VALUES(20000,7,10002,'2024-04-05T06:18:57Z','{"title": "rt: skip 8 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 8 rows.", "number": 7, "kind": null, "components": []}');
INSERT INTO "past_changes" VALUES(20000,6,10002,'2024-04-05T06:18:57Z','{"title": "rt: skip 7 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 7 rows.", "number": 6, "kind": null, "components": []}');
INSERT INTO "past_changes" VALUES(20000,5,10002,'2024-04-05T06:18:57Z','{"title": "rt: skip 6 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 6 rows.", "number": 5, "kind": null, "components": []}');
INSERT INTO "past_changes" VALUES(20000,4,10002,'2024-04-05T06:18:57Z','{"title": "rt: skip 5 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 5 rows.", "number": 4, "kind": null, "components": []}');
INSERT INTO "past_changes" VALUES(20000,3,10002,'2024-04-05T06:18:57Z','{"title": "rt: skip 4 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 4 rows.", "number": 3, "kind": null, "components": []}');
INSERT INTO "past_changes" VALUES(20000,2,10002,'2024-04-05T06:18:57Z','{"title": "rt: skip 3 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 3 rows.", "number": 2, "kind": null, "components": []}');
INSERT INTO "past_changes" VALUES(20000,1,10002,'2024-04-05T06:18:57Z','{"title": "rt: skip 2 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 2 rows.", "number": 1, "kind": null, "components": []}');
INSERT INTO "past_changes" VALUES(77,7,10002,'2020-01-02T03:04:05Z','{"title": "Rename gr\u00f6\u00dfe", "paths": ["src/size.py"], "note": "Renamed `gr\u00f6\u00dfe`.", "number": 7, "kind": "minor", "components": ["@acme/core"]}');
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
INSERT INTO "queues" VALUES('6C332589F1F3660709654CAC82F82282','lanes',NULL,1,NULL,NULL,1,1,0.25,1712297932000,1712297932711,'relnote',1,NULL,NULL,NULL);
CREATE TABLE relnote_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT relnote_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "relnote_version" VALUES('0006');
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
INSERT INTO "sweeps" VALUES('deliveries',1.71229793313507604604e+09);
CREATE TABLE workers (
	id TEXT NOT NULL, 
	seen_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "workers" VALUES('vm-3854-25ce48bf',1.7122979383899915219e+09);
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
INSERT INTO "workflow_input" VALUES('c244a299-19fb-43c0-a3ec-780e8fa12364','{"namedArgs":{},"positionalArgs":["pull:10000:1",1712297932.8545966]}',1712297933000);
INSERT INTO "workflow_input" VALUES('d34a051f-1c39-47bf-bc23-9785941e692b','{"namedArgs":{},"positionalArgs":["pull:10000:2",1712297934.7549787]}',1712297934000);
INSERT INTO "workflow_input" VALUES('dbca43d3-2975-4e27-8b1c-ffc1fa88ec6e','{"namedArgs":{},"positionalArgs":["pull:10000:3",1712297935.0065565]}',1712297935000);
INSERT INTO "workflow_input" VALUES('72d17f54-a950-4f0e-839a-05bf9b9eed5c','{"namedArgs":{},"positionalArgs":["pull:10000:4",1712297935.2664833]}',1712297935000);
INSERT INTO "workflow_input" VALUES('69a62a1d-c4aa-498c-9fca-11be175f03a4','{"namedArgs":{},"positionalArgs":["pull:10000:5",1712297935.6560183]}',1712297935000);
INSERT INTO "workflow_input" VALUES('31cb3045-dd2f-4f4e-a15c-28abf03ae0ed','{"namedArgs":{},"positionalArgs":["pull:10000:6",1712297935.9755094]}',1712297935000);
INSERT INTO "workflow_input" VALUES('a47075d0-a4dc-4ad3-ae3d-32f9aa3197ee','{"namedArgs":{},"positionalArgs":["pull:10000:7",1712297936.2339816]}',1712297936000);
INSERT INTO "workflow_input" VALUES('cd689665-dd56-4860-aaec-b3353f66d19d','{"namedArgs":{},"positionalArgs":["pull:11000:1",1712297936.4654078]}',1712297936000);
INSERT INTO "workflow_input" VALUES('826151ea-9d11-42a2-b57b-d9fd0036af1f','{"namedArgs":{},"positionalArgs":["installation:10002",1712297936.7887917]}',1712297936000);
INSERT INTO "workflow_input" VALUES('bfcccabe-f243-4b82-b8d6-02f09b1d97dc','{"namedArgs":{},"positionalArgs":["installation:10002",1712297937.2060168]}',1712297937000);
INSERT INTO "workflow_input" VALUES('33135efd-1f23-4000-8baf-dba9a05bc0ca','{"namedArgs":{},"positionalArgs":["pull:10000:1",1712297937.7210052]}',1712297937000);
INSERT INTO "workflow_input" VALUES('1c29ec41-d660-4622-8cc4-691b32789837','{"namedArgs":{},"positionalArgs":["pull:10000:3",1712297938.4215739]}',1712297938000);
CREATE TABLE workflow_output (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    output TEXT,
    error TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_output" VALUES('c244a299-19fb-43c0-a3ec-780e8fa12364','null',NULL,1712297934000);
INSERT INTO "workflow_output" VALUES('d34a051f-1c39-47bf-bc23-9785941e692b','null',NULL,1712297935000);
INSERT INTO "workflow_output" VALUES('dbca43d3-2975-4e27-8b1c-ffc1fa88ec6e','null',NULL,1712297935000);
INSERT INTO "workflow_output" VALUES('72d17f54-a950-4f0e-839a-05bf9b9eed5c','null',NULL,1712297935000);
INSERT INTO "workflow_output" VALUES('69a62a1d-c4aa-498c-9fca-11be175f03a4','null',NULL,1712297935000);
INSERT INTO "workflow_output" VALUES('31cb3045-dd2f-4f4e-a15c-28abf03ae0ed','null',NULL,1712297936000);
INSERT INTO "workflow_output" VALUES('a47075d0-a4dc-4ad3-ae3d-32f9aa3197ee','null',NULL,1712297936000);
INSERT INTO "workflow_output" VALUES('cd689665-dd56-4860-aaec-b3353f66d19d','null',NULL,1712297936000);
INSERT INTO "workflow_output" VALUES('826151ea-9d11-42a2-b57b-d9fd0036af1f','null',NULL,1712297937000);
INSERT INTO "workflow_output" VALUES('bfcccabe-f243-4b82-b8d6-02f09b1d97dc','null',NULL,1712297937000);
INSERT INTO "workflow_output" VALUES('33135efd-1f23-4000-8baf-dba9a05bc0ca','null',NULL,1712297938000);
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
INSERT INTO "workflow_status" VALUES('c244a299-19fb-43c0-a3ec-780e8fa12364','SUCCESS','turn',NULL,NULL,NULL,NULL,NULL,NULL,'vm-3854-25ce48bf',1712297933000,1712297934000,'1',NULL,NULL,NULL,1,'lanes',NULL,NULL,NULL,1712297933000,NULL,0,'pull:10000:1',NULL,NULL,NULL,'portable_json',NULL,0,0,1712297934000,'null',NULL,NULL,0,'relnote','13c24637-5b48-4727-9d89-a164f6ff8ab8',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('d34a051f-1c39-47bf-bc23-9785941e692b','SUCCESS','turn',NULL,NULL,NULL,NULL,NULL,NULL,'vm-3854-25ce48bf',1712297934000,1712297935000,'1',NULL,NULL,NULL,1,'lanes',NULL,NULL,NULL,1712297934000,NULL,0,'pull:10000:2',NULL,NULL,NULL,'portable_json',NULL,0,0,1712297935000,'null',NULL,NULL,0,'relnote','362db378-48a9-42af-90f9-e1067cf7de83',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('dbca43d3-2975-4e27-8b1c-ffc1fa88ec6e','SUCCESS','turn',NULL,NULL,NULL,NULL,NULL,NULL,'vm-3854-25ce48bf',1712297935000,1712297935000,'1',NULL,NULL,NULL,1,'lanes',NULL,NULL,NULL,1712297935000,NULL,0,'pull:10000:3',NULL,NULL,NULL,'portable_json',NULL,0,0,1712297935000,'null',NULL,NULL,0,'relnote','dc692d4e-68c2-429e-bf9d-013812e2d215',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('72d17f54-a950-4f0e-839a-05bf9b9eed5c','SUCCESS','turn',NULL,NULL,NULL,NULL,NULL,NULL,'vm-3854-25ce48bf',1712297935000,1712297935000,'1',NULL,NULL,NULL,1,'lanes',NULL,NULL,NULL,1712297935000,NULL,0,'pull:10000:4',NULL,NULL,NULL,'portable_json',NULL,0,0,1712297935000,'null',NULL,NULL,0,'relnote','ed1adbad-d881-4982-badf-1b0fbcf00099',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('69a62a1d-c4aa-498c-9fca-11be175f03a4','SUCCESS','turn',NULL,NULL,NULL,NULL,NULL,NULL,'vm-3854-25ce48bf',1712297935000,1712297935000,'1',NULL,NULL,NULL,1,'lanes',NULL,NULL,NULL,1712297935000,NULL,0,'pull:10000:5',NULL,NULL,NULL,'portable_json',NULL,0,0,1712297935000,'null',NULL,NULL,0,'relnote','91f60848-b2eb-41c9-b930-da48783b3f3f',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('31cb3045-dd2f-4f4e-a15c-28abf03ae0ed','SUCCESS','turn',NULL,NULL,NULL,NULL,NULL,NULL,'vm-3854-25ce48bf',1712297935000,1712297936000,'1',NULL,NULL,NULL,1,'lanes',NULL,NULL,NULL,1712297936000,NULL,0,'pull:10000:6',NULL,NULL,NULL,'portable_json',NULL,0,0,1712297936000,'null',NULL,NULL,0,'relnote','9ba411de-1202-46bd-b033-a1188de56eb2',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('a47075d0-a4dc-4ad3-ae3d-32f9aa3197ee','SUCCESS','turn',NULL,NULL,NULL,NULL,NULL,NULL,'vm-3854-25ce48bf',1712297936000,1712297936000,'1',NULL,NULL,NULL,1,'lanes',NULL,NULL,NULL,1712297936000,NULL,0,'pull:10000:7',NULL,NULL,NULL,'portable_json',NULL,0,0,1712297936000,'null',NULL,NULL,0,'relnote','a1c00641-fa05-4498-972d-d3cd67eb6716',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('cd689665-dd56-4860-aaec-b3353f66d19d','SUCCESS','turn',NULL,NULL,NULL,NULL,NULL,NULL,'vm-3854-25ce48bf',1712297936000,1712297936000,'1',NULL,NULL,NULL,1,'lanes',NULL,NULL,NULL,1712297936000,NULL,0,'pull:11000:1',NULL,NULL,NULL,'portable_json',NULL,0,0,1712297936000,'null',NULL,NULL,0,'relnote','cb03b394-53ae-4373-a7ef-4efd563ae892',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('826151ea-9d11-42a2-b57b-d9fd0036af1f','SUCCESS','turn',NULL,NULL,NULL,NULL,NULL,NULL,'vm-3854-25ce48bf',1712297936000,1712297937000,'1',NULL,NULL,NULL,1,'lanes',NULL,NULL,NULL,1712297937000,NULL,0,'installation:10002',NULL,NULL,NULL,'portable_json',NULL,0,0,1712297937000,'null',NULL,NULL,0,'relnote','31dada8b-8c63-4df5-9331-2194ec9e9a3f',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('bfcccabe-f243-4b82-b8d6-02f09b1d97dc','SUCCESS','turn',NULL,NULL,NULL,NULL,NULL,NULL,'vm-3854-25ce48bf',1712297937000,1712297937000,'1',NULL,NULL,NULL,1,'lanes',NULL,NULL,NULL,1712297937000,NULL,0,'installation:10002',NULL,NULL,NULL,'portable_json',NULL,0,0,1712297937000,'null',NULL,NULL,0,'relnote','7812a10a-912f-4398-a3c4-e32cb8634320',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('33135efd-1f23-4000-8baf-dba9a05bc0ca','SUCCESS','turn',NULL,NULL,NULL,NULL,NULL,NULL,'vm-3854-25ce48bf',1712297937000,1712297938000,'1',NULL,NULL,NULL,1,'lanes',NULL,NULL,NULL,1712297937000,NULL,0,'pull:10000:1',NULL,NULL,NULL,'portable_json',NULL,0,0,1712297938000,'null',NULL,NULL,0,'relnote','5c11115a-16f5-4d98-aa36-2521182fd5d2',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('1c29ec41-d660-4622-8cc4-691b32789837','PENDING','turn',NULL,NULL,NULL,NULL,NULL,NULL,'vm-3854-25ce48bf',1712297938000,1712297938000,'1',NULL,NULL,NULL,1,'lanes',NULL,NULL,NULL,1712297938000,NULL,0,'pull:10000:3',NULL,'cb78b8ae-498d-403e-855c-6815ddc16d3d',NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'relnote','d7cbf900-ff8e-4a1c-8698-6043a4589e16',NULL,NULL,NULL,NULL,NULL);
CREATE TABLE writes (
	id INTEGER NOT NULL, 
	installation BIGINT NOT NULL, 
	sent_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "writes" VALUES(1,10002,1.71229793455376887319e+09);
INSERT INTO "writes" VALUES(2,10002,1.71229793457448339465e+09);
INSERT INTO "writes" VALUES(3,10002,1.71229793493975496294e+09);
INSERT INTO "writes" VALUES(4,10002,1.71229793496812438967e+09);
INSERT INTO "writes" VALUES(5,10002,1.71229793514259481432e+09);
INSERT INTO "writes" VALUES(6,10002,1.71229793515129590031e+09);
INSERT INTO "writes" VALUES(7,10002,1.71229793545750474926e+09);
INSERT INTO "writes" VALUES(8,10002,1.71229793547899746897e+09);
INSERT INTO "writes" VALUES(9,10002,1.71229793583094072346e+09);
INSERT INTO "writes" VALUES(10,10002,1.71229793584063649173e+09);
INSERT INTO "writes" VALUES(11,10002,1.71229793613515067097e+09);
INSERT INTO "writes" VALUES(12,10002,1.71229793614562129976e+09);
INSERT INTO "writes" VALUES(13,10002,1.712297936720887661e+09);
INSERT INTO "writes" VALUES(14,10002,1.71229793673532700538e+09);
INSERT INTO "writes" VALUES(15,10002,1.71229793824585390087e+09);
INSERT INTO "writes" VALUES(16,10002,1.71229793826971173282e+09);
INSERT INTO "writes" VALUES(17,10002,1.71229793833976340292e+09);
CREATE INDEX ix_ledgers_installation ON ledgers (installation);
CREATE INDEX ix_histories_installation ON histories (installation);
CREATE INDEX ix_jobs_state_lane ON jobs (state, lane);
CREATE INDEX ix_writes_installation_sent_at ON writes (installation, sent_at);
CREATE INDEX ix_jobs_cause_created_at ON jobs (cause, created_at);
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
