SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA dbos;
SET default_tablespace = '';

SET default_table_access_method = heap;
CREATE TABLE dbos.application_versions (
    version_id text NOT NULL,
    version_name text NOT NULL,
    version_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    application_name text
);
CREATE TABLE dbos.dbos_migrations (
    version bigint NOT NULL
);
CREATE TABLE dbos.durable_object_state (
    application_name text NOT NULL,
    object_name text NOT NULL,
    object_id text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.event_dispatch_kv (
    service_name text NOT NULL,
    workflow_fn_name text NOT NULL,
    key text NOT NULL,
    value text,
    update_seq numeric(38,0),
    update_time numeric(38,15)
);
CREATE TABLE dbos.external_objects (
    object_key text NOT NULL,
    store_id text NOT NULL,
    workflow_uuid text NOT NULL,
    created_at bigint NOT NULL
);
CREATE TABLE dbos.notifications (
    message_uuid text DEFAULT gen_random_uuid() NOT NULL,
    destination_uuid text NOT NULL,
    topic text,
    message text NOT NULL,
    created_at_epoch_ms bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    serialization text,
    consumed boolean DEFAULT false NOT NULL,
    consumed_by_function_id integer
);
CREATE TABLE dbos.operation_outputs (
    workflow_uuid text NOT NULL,
    function_id integer NOT NULL,
    function_name text DEFAULT ''::text NOT NULL,
    output text,
    error text,
    child_workflow_id text,
    started_at_epoch_ms bigint,
    completed_at_epoch_ms bigint,
    serialization text,
    application_name text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.queues (
    queue_id text DEFAULT (gen_random_uuid())::text NOT NULL,
    name text NOT NULL,
    concurrency integer,
    worker_concurrency integer,
    rate_limit_max integer,
    rate_limit_period_sec double precision,
    priority_enabled boolean DEFAULT false NOT NULL,
    partition_queue boolean DEFAULT false NOT NULL,
    polling_interval_sec double precision DEFAULT 1.0 NOT NULL,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    application_name text,
    partition_concurrency integer,
    partition_worker_concurrency integer,
    partition_rate_limit_max integer,
    partition_rate_limit_period_sec double precision
);
CREATE TABLE dbos.streams (
    workflow_uuid text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    "offset" integer NOT NULL,
    function_id integer DEFAULT 0 NOT NULL,
    serialization text
);
CREATE TABLE dbos.workflow_events (
    workflow_uuid text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text
);
CREATE TABLE dbos.workflow_events_history (
    workflow_uuid text NOT NULL,
    function_id integer NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text
);
CREATE TABLE dbos.workflow_input (
    workflow_uuid text NOT NULL,
    inputs text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.workflow_output (
    workflow_uuid text NOT NULL,
    output text,
    error text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.workflow_schedules (
    schedule_id text NOT NULL,
    schedule_name text NOT NULL,
    workflow_name text NOT NULL,
    workflow_class_name text,
    schedule text NOT NULL,
    status text DEFAULT 'ACTIVE'::text NOT NULL,
    context text NOT NULL,
    last_fired_at text,
    automatic_backfill boolean DEFAULT false NOT NULL,
    cron_timezone text,
    queue_name text,
    application_name text,
    object_name text,
    object_id text,
    queue_partition_key text
);
CREATE TABLE dbos.workflow_status (
    workflow_uuid text NOT NULL,
    status text,
    name text,
    authenticated_user text,
    assumed_role text,
    authenticated_roles text,
    request text,
    output text,
    error text,
    executor_id text,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL,
    application_version text,
    application_id text,
    class_name character varying(255) DEFAULT NULL::character varying,
    config_name character varying(255) DEFAULT NULL::character varying,
    recovery_attempts bigint DEFAULT 0,
    queue_name text,
    workflow_timeout_ms bigint,
    workflow_deadline_epoch_ms bigint,
    inputs text,
    started_at_epoch_ms bigint,
    deduplication_id text,
    priority integer DEFAULT 0 NOT NULL,
    queue_partition_key text,
    forked_from text,
    owner_xid text,
    parent_workflow_id text,
    serialization text,
    delay_until_epoch_ms bigint,
    was_forked_from boolean DEFAULT false NOT NULL,
    rate_limited boolean DEFAULT false NOT NULL,
    completed_at bigint,
    attributes jsonb,
    schedule_name text,
    debounce_deadline_epoch_ms bigint,
    is_debounced boolean DEFAULT false NOT NULL,
    application_name text,
    creator_xid text,
    suspend_key text,
    archive_pending boolean,
    result_waiter_ids text[],
    object_name text,
    object_id text
);
CREATE TABLE public.histories (
    repo_id bigint NOT NULL,
    installation bigint NOT NULL,
    revision text NOT NULL,
    synced_at double precision NOT NULL
);
CREATE TABLE public.jobs (
    id bigint NOT NULL,
    receipt text,
    delivery text NOT NULL,
    installation bigint NOT NULL,
    lane text NOT NULL,
    topic text,
    task text NOT NULL,
    state text NOT NULL,
    claim text,
    attempts integer NOT NULL,
    starts integer NOT NULL,
    created_at double precision NOT NULL,
    due_at double precision NOT NULL
);
CREATE SEQUENCE public.jobs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.jobs_id_seq OWNED BY public.jobs.id;
CREATE TABLE public.ledgers (
    repo_id bigint NOT NULL,
    number integer NOT NULL,
    installation bigint NOT NULL,
    ledger text NOT NULL
);
CREATE TABLE public.note_sources (
    repo_id bigint NOT NULL,
    name text NOT NULL,
    version text NOT NULL,
    release text,
    dated text,
    overrides json NOT NULL
);
CREATE TABLE public.notes (
    repo_id bigint NOT NULL,
    source text NOT NULL,
    "position" integer NOT NULL,
    text text NOT NULL,
    pr integer,
    ids json NOT NULL,
    author text,
    releases json NOT NULL,
    kind text,
    sigs json NOT NULL,
    action_required boolean NOT NULL
);
CREATE TABLE public.pauses (
    installation bigint NOT NULL,
    began_at double precision NOT NULL,
    ends_at double precision NOT NULL
);
CREATE TABLE public.relnote_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.sweeps (
    name text NOT NULL,
    swept_at double precision NOT NULL
);
CREATE TABLE public.workers (
    id text NOT NULL,
    seen_at double precision NOT NULL
);
CREATE TABLE public.writes (
    id bigint NOT NULL,
    installation bigint NOT NULL,
    sent_at double precision NOT NULL
);
CREATE SEQUENCE public.writes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.writes_id_seq OWNED BY public.writes.id;
ALTER TABLE ONLY public.jobs ALTER COLUMN id SET DEFAULT nextval('public.jobs_id_seq'::regclass);
ALTER TABLE ONLY public.writes ALTER COLUMN id SET DEFAULT nextval('public.writes_id_seq'::regclass);
INSERT INTO dbos.application_versions VALUES ('d4a48ffd-5641-4ead-89bb-6780ddeb3394', '1', 1711888645276, 1711888645276, 'relnote');
INSERT INTO dbos.dbos_migrations VALUES (142);
INSERT INTO dbos.operation_outputs VALUES ('2272824e-55f6-42c3-938e-be7a85b2d1cf', 1, 'work', 'null', NULL, NULL, 1711888652066, 1711888661814, 'portable_json', 'relnote', 1711888661921);
INSERT INTO dbos.operation_outputs VALUES ('9ff949ad-a546-498d-ae74-866abc6e426b', 1, 'work', 'null', NULL, NULL, 1711888662742, 1711888664049, 'portable_json', 'relnote', 1711888664053);
INSERT INTO dbos.operation_outputs VALUES ('ce29068e-dbfd-4526-bf8b-e814da736b0a', 1, 'work', 'null', NULL, NULL, 1711888664842, 1711888665858, 'portable_json', 'relnote', 1711888665927);
INSERT INTO dbos.operation_outputs VALUES ('256cc748-2186-4aec-8b6e-8e7da7bd275a', 1, 'work', 'null', NULL, NULL, 1711888666410, 1711888667782, 'portable_json', 'relnote', 1711888667807);
INSERT INTO dbos.operation_outputs VALUES ('7e9e6da9-03e5-4040-8c7a-38bf8eb04d29', 1, 'work', 'null', NULL, NULL, 1711888668048, 1711888670182, 'portable_json', 'relnote', 1711888670185);
INSERT INTO dbos.operation_outputs VALUES ('5c8ca513-dce9-4bc4-b16f-38f9939efa53', 1, 'work', 'null', NULL, NULL, 1711888671550, 1711888675170, 'portable_json', 'relnote', 1711888675349);
INSERT INTO dbos.operation_outputs VALUES ('bbc40531-ccf8-4124-95b6-8ba545ad2d17', 1, 'work', 'null', NULL, NULL, 1711888676446, 1711888680750, 'portable_json', 'relnote', 1711888680764);
INSERT INTO dbos.operation_outputs VALUES ('ccf6cd6b-6d74-445f-a42a-933fa9413cc9', 1, 'work', 'null', NULL, NULL, 1711888683491, 1711888684238, 'portable_json', 'relnote', 1711888684370);
INSERT INTO dbos.operation_outputs VALUES ('3b67fa32-9107-4e10-8b14-4b0163111516', 1, 'work', 'null', NULL, NULL, 1711888685426, 1711888688705, 'portable_json', 'relnote', 1711888688754);
INSERT INTO dbos.operation_outputs VALUES ('378b9a5a-5c72-42e2-98db-2b4613ef0ca4', 1, 'work', 'null', NULL, NULL, 1711888689941, 1711888691792, 'portable_json', 'relnote', 1711888691807);
INSERT INTO dbos.operation_outputs VALUES ('348407e8-06b8-4390-a139-96e293d29864', 1, 'work', 'null', NULL, NULL, 1711888693394, 1711888696934, 'portable_json', 'relnote', 1711888696935);
INSERT INTO dbos.queues VALUES ('a740ef13-d04a-4b50-9f43-d2483db2944e', 'lanes', NULL, 1, NULL, NULL, true, true, 0.25, 1711888648192, 1711888647570, 'relnote', 1, NULL, NULL, NULL);
INSERT INTO dbos.workflow_input VALUES ('9ff949ad-a546-498d-ae74-866abc6e426b', '{"namedArgs":{},"positionalArgs":["pull:10000:1",1711888649.0871072]}', 1711888649223);
INSERT INTO dbos.workflow_input VALUES ('2272824e-55f6-42c3-938e-be7a85b2d1cf', '{"namedArgs":{},"positionalArgs":["pull:10000:2",1711888649.4103851]}', 1711888649470);
INSERT INTO dbos.workflow_input VALUES ('378b9a5a-5c72-42e2-98db-2b4613ef0ca4', '{"namedArgs":{},"positionalArgs":["pull:10000:3",1711888649.8101916]}', 1711888650694);
INSERT INTO dbos.workflow_input VALUES ('5c8ca513-dce9-4bc4-b16f-38f9939efa53', '{"namedArgs":{},"positionalArgs":["pull:10000:4",1711888652.0182917]}', 1711888652158);
INSERT INTO dbos.workflow_input VALUES ('ce29068e-dbfd-4526-bf8b-e814da736b0a', '{"namedArgs":{},"positionalArgs":["pull:10000:5",1711888652.870322]}', 1711888653140);
INSERT INTO dbos.workflow_input VALUES ('3b67fa32-9107-4e10-8b14-4b0163111516', '{"namedArgs":{},"positionalArgs":["pull:10000:6",1711888653.3636096]}', 1711888653404);
INSERT INTO dbos.workflow_input VALUES ('7e9e6da9-03e5-4040-8c7a-38bf8eb04d29', '{"namedArgs":{},"positionalArgs":["pull:10000:7",1711888653.7167325]}', 1711888653734);
INSERT INTO dbos.workflow_input VALUES ('256cc748-2186-4aec-8b6e-8e7da7bd275a', '{"namedArgs":{},"positionalArgs":["pull:11000:1",1711888653.8823323]}', 1711888653946);
INSERT INTO dbos.workflow_input VALUES ('bbc40531-ccf8-4124-95b6-8ba545ad2d17', '{"namedArgs":{},"positionalArgs":["installation:10002",1711888654.5798838]}', 1711888654636);
INSERT INTO dbos.workflow_input VALUES ('ccf6cd6b-6d74-445f-a42a-933fa9413cc9', '{"namedArgs":{},"positionalArgs":["installation:10002",1711888667.6593785]}', 1711888667681);
INSERT INTO dbos.workflow_input VALUES ('348407e8-06b8-4390-a139-96e293d29864', '{"namedArgs":{},"positionalArgs":["pull:10000:1",1711888692.6624215]}', 1711888692855);
INSERT INTO dbos.workflow_input VALUES ('94627c59-5b27-4995-b64d-72ac5fd52bd7', '{"namedArgs":{},"positionalArgs":["pull:10000:3",1711888697.1590607]}', 1711888697175);
INSERT INTO dbos.workflow_input VALUES ('76c55ecf-2827-41da-b5bb-f048ddcbdac8', '{"namedArgs":{},"positionalArgs":["pull:10000:4",1711888698.4462924]}', 1711888698465);
INSERT INTO dbos.workflow_input VALUES ('c47069a1-2777-47ed-8e0a-8af92f35e39c', '{"namedArgs":{},"positionalArgs":["commit:10000:955961b0c4ec5e0ee1b289fe3b3a78e0b989d812",1711888698.542226]}', 1711888698558);
INSERT INTO dbos.workflow_input VALUES ('dc4e82e0-25b0-4385-8dda-70988dc698bf', '{"namedArgs":{},"positionalArgs":["pull:10000:1",1711888699.2145722]}', 1711888699498);
INSERT INTO dbos.workflow_input VALUES ('d9ddaaa2-8597-4c97-a5e1-ca1d20731454', '{"namedArgs":{},"positionalArgs":["pull:10000:2",1711888699.9145842]}', 1711888699944);
INSERT INTO dbos.workflow_input VALUES ('748f89d9-2643-4f16-ae4a-c54731ff9e88', '{"namedArgs":{},"positionalArgs":["commit:10000:a546ff80c163e53112e575b2ccd23eef8d16c561",1711888700.1010053]}', 1711888700121);
INSERT INTO dbos.workflow_input VALUES ('71fadf6d-36f8-436f-82fa-9d2fe67e19d4', '{"namedArgs":{},"positionalArgs":["installation:10002",1711888700.3549745]}', 1711888700375);
INSERT INTO dbos.workflow_input VALUES ('6fd55ed3-9a37-4485-8c56-38b1481e9626', '{"namedArgs":{},"positionalArgs":["installation:10002",1711888700.5901818]}', 1711888700598);
INSERT INTO dbos.workflow_input VALUES ('a8659f26-64db-4960-85f4-443c0aa717b5', '{"namedArgs":{},"positionalArgs":["installation:10002",1711888701.2294612]}', 1711888701386);
INSERT INTO dbos.workflow_output VALUES ('2272824e-55f6-42c3-938e-be7a85b2d1cf', 'null', NULL, 1711888662198);
INSERT INTO dbos.workflow_output VALUES ('9ff949ad-a546-498d-ae74-866abc6e426b', 'null', NULL, 1711888664079);
INSERT INTO dbos.workflow_output VALUES ('ce29068e-dbfd-4526-bf8b-e814da736b0a', 'null', NULL, 1711888665976);
INSERT INTO dbos.workflow_output VALUES ('256cc748-2186-4aec-8b6e-8e7da7bd275a', 'null', NULL, 1711888667834);
INSERT INTO dbos.workflow_output VALUES ('7e9e6da9-03e5-4040-8c7a-38bf8eb04d29', 'null', NULL, 1711888670265);
INSERT INTO dbos.workflow_output VALUES ('5c8ca513-dce9-4bc4-b16f-38f9939efa53', 'null', NULL, 1711888675388);
INSERT INTO dbos.workflow_output VALUES ('bbc40531-ccf8-4124-95b6-8ba545ad2d17', 'null', NULL, 1711888680782);
INSERT INTO dbos.workflow_output VALUES ('ccf6cd6b-6d74-445f-a42a-933fa9413cc9', 'null', NULL, 1711888684482);
INSERT INTO dbos.workflow_output VALUES ('3b67fa32-9107-4e10-8b14-4b0163111516', 'null', NULL, 1711888688862);
INSERT INTO dbos.workflow_output VALUES ('378b9a5a-5c72-42e2-98db-2b4613ef0ca4', 'null', NULL, 1711888692227);
INSERT INTO dbos.workflow_output VALUES ('348407e8-06b8-4390-a139-96e293d29864', 'null', NULL, 1711888696951);
INSERT INTO dbos.workflow_status VALUES ('2272824e-55f6-42c3-938e-be7a85b2d1cf', 'SUCCESS', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, 'vm-21195-6cf4af46', 1711888649458, 1711888662198, '1', NULL, NULL, NULL, 1, 'lanes', NULL, NULL, NULL, 1711888650699, NULL, 0, 'pull:10000:2', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1711888662198, 'null', NULL, NULL, false, 'relnote', '11dee5d7-b5df-4e54-9cc0-29749cd60b3b', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('9ff949ad-a546-498d-ae74-866abc6e426b', 'SUCCESS', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, 'vm-21195-6cf4af46', 1711888649204, 1711888664079, '1', NULL, NULL, NULL, 1, 'lanes', NULL, NULL, NULL, 1711888662420, NULL, 0, 'pull:10000:1', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1711888664079, 'null', NULL, NULL, false, 'relnote', 'e07a3b4a-d8e2-4526-90a0-a11452a37758', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('ce29068e-dbfd-4526-bf8b-e814da736b0a', 'SUCCESS', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, 'vm-21195-6cf4af46', 1711888653129, 1711888665976, '1', NULL, NULL, NULL, 1, 'lanes', NULL, NULL, NULL, 1711888664142, NULL, 0, 'pull:10000:5', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1711888665976, 'null', NULL, NULL, false, 'relnote', '97e2f9b9-f5c5-4398-ae98-b3e778bc0e9f', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('256cc748-2186-4aec-8b6e-8e7da7bd275a', 'SUCCESS', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, 'vm-21195-6cf4af46', 1711888653943, 1711888667834, '1', NULL, NULL, NULL, 1, 'lanes', NULL, NULL, NULL, 1711888666107, NULL, 0, 'pull:11000:1', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1711888667834, 'null', NULL, NULL, false, 'relnote', '79d6bf30-23e4-4351-9265-3f0b3c0234c4', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('7e9e6da9-03e5-4040-8c7a-38bf8eb04d29', 'SUCCESS', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, 'vm-21195-6cf4af46', 1711888653732, 1711888670265, '1', NULL, NULL, NULL, 1, 'lanes', NULL, NULL, NULL, 1711888667883, NULL, 0, 'pull:10000:7', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1711888670265, 'null', NULL, NULL, false, 'relnote', '4bd173f3-5e7f-4e59-a799-30659c590699', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('5c8ca513-dce9-4bc4-b16f-38f9939efa53', 'SUCCESS', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, 'vm-21195-6cf4af46', 1711888652092, 1711888675388, '1', NULL, NULL, NULL, 1, 'lanes', NULL, NULL, NULL, 1711888671030, NULL, 0, 'pull:10000:4', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1711888675388, 'null', NULL, NULL, false, 'relnote', 'e2e7ca9d-1d3b-4820-b0bc-61270a4222ee', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('bbc40531-ccf8-4124-95b6-8ba545ad2d17', 'SUCCESS', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, 'vm-21195-6cf4af46', 1711888654623, 1711888680782, '1', NULL, NULL, NULL, 1, 'lanes', NULL, NULL, NULL, 1711888675820, NULL, 0, 'installation:10002', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1711888680782, 'null', NULL, NULL, false, 'relnote', '90dbd287-3bfa-4c1c-a541-a818ae591d92', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('ccf6cd6b-6d74-445f-a42a-933fa9413cc9', 'SUCCESS', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, 'vm-21195-6cf4af46', 1711888667666, 1711888684482, '1', NULL, NULL, NULL, 1, 'lanes', NULL, NULL, NULL, 1711888682145, NULL, 0, 'installation:10002', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1711888684482, 'null', NULL, NULL, false, 'relnote', '0450dc85-83f0-4834-bad7-dff6a907dfb6', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('3b67fa32-9107-4e10-8b14-4b0163111516', 'SUCCESS', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, 'vm-21195-6cf4af46', 1711888653399, 1711888688862, '1', NULL, NULL, NULL, 1, 'lanes', NULL, NULL, NULL, 1711888684894, NULL, 0, 'pull:10000:6', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1711888688862, 'null', NULL, NULL, false, 'relnote', '6143365b-99d4-4742-ad6f-00f0b78721e0', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('378b9a5a-5c72-42e2-98db-2b4613ef0ca4', 'SUCCESS', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, 'vm-21195-6cf4af46', 1711888649826, 1711888692227, '1', NULL, NULL, NULL, 1, 'lanes', NULL, NULL, NULL, 1711888689710, NULL, 0, 'pull:10000:3', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1711888692227, 'null', NULL, NULL, false, 'relnote', '83d226b1-fc36-4161-b3cf-c47702fd71c0', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('348407e8-06b8-4390-a139-96e293d29864', 'SUCCESS', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, 'vm-21195-6cf4af46', 1711888692843, 1711888696951, '1', NULL, NULL, NULL, 1, 'lanes', NULL, NULL, NULL, 1711888693151, NULL, 0, 'pull:10000:1', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1711888696951, 'null', NULL, NULL, false, 'relnote', 'f4723f1c-2d33-4d7a-965d-38769aa38cf6', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('94627c59-5b27-4995-b64d-72ac5fd52bd7', 'PENDING', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, 'vm-21195-6cf4af46', 1711888697170, 1711888697395, '1', NULL, NULL, NULL, 1, 'lanes', NULL, NULL, NULL, 1711888697395, NULL, 0, 'pull:10000:3', NULL, 'e5c40f7c-f044-4410-ba1f-407f4d9c12b4', NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'relnote', 'b8230606-c0c6-432e-997a-d9aacfd8b34a', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('76c55ecf-2827-41da-b5bb-f048ddcbdac8', 'ENQUEUED', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1711888698462, 1711888698462, '1', NULL, NULL, NULL, 0, 'lanes', NULL, NULL, NULL, NULL, NULL, 0, 'pull:10000:4', NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'relnote', '5a72530b-ef55-4877-8f53-1fc481c10483', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('c47069a1-2777-47ed-8e0a-8af92f35e39c', 'ENQUEUED', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1711888698548, 1711888698548, '1', NULL, NULL, NULL, 0, 'lanes', NULL, NULL, NULL, NULL, NULL, 0, 'commit:10000:955961b0c4ec5e0ee1b289fe3b3a78e0b989d812', NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'relnote', '25792913-faa0-49ad-bdea-569228a00bb2', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('dc4e82e0-25b0-4385-8dda-70988dc698bf', 'ENQUEUED', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1711888699261, 1711888699261, '1', NULL, NULL, NULL, 0, 'lanes', NULL, NULL, NULL, NULL, NULL, 0, 'pull:10000:1', NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'relnote', 'f79d9542-d747-4c79-ab2e-4981daed88ab', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('d9ddaaa2-8597-4c97-a5e1-ca1d20731454', 'ENQUEUED', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1711888699943, 1711888699943, '1', NULL, NULL, NULL, 0, 'lanes', NULL, NULL, NULL, NULL, NULL, 0, 'pull:10000:2', NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'relnote', '347dcdc4-9d31-44e4-8bd8-910ec0a4d43f', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('748f89d9-2643-4f16-ae4a-c54731ff9e88', 'ENQUEUED', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1711888700109, 1711888700109, '1', NULL, NULL, NULL, 0, 'lanes', NULL, NULL, NULL, NULL, NULL, 0, 'commit:10000:a546ff80c163e53112e575b2ccd23eef8d16c561', NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'relnote', '215b1a82-e295-473d-a149-3a0cdba6ff5f', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('71fadf6d-36f8-436f-82fa-9d2fe67e19d4', 'ENQUEUED', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1711888700370, 1711888700370, '1', NULL, NULL, NULL, 0, 'lanes', NULL, NULL, NULL, NULL, NULL, 0, 'installation:10002', NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'relnote', 'ae0abf35-f5b5-455f-aad1-609854c720f8', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('6fd55ed3-9a37-4485-8c56-38b1481e9626', 'ENQUEUED', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1711888700592, 1711888700592, '1', NULL, NULL, NULL, 0, 'lanes', NULL, NULL, NULL, NULL, NULL, 0, 'installation:10002', NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'relnote', 'c1bcb6c8-580f-4b20-aab6-5ad309967583', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('a8659f26-64db-4960-85f4-443c0aa717b5', 'ENQUEUED', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1711888701365, 1711888701365, '1', NULL, NULL, NULL, 0, 'lanes', NULL, NULL, NULL, NULL, NULL, 0, 'installation:10002', NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'relnote', 'e33daaec-c5b8-45b5-b8a9-245db348e6bb', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.histories VALUES (10000, 10002, '343ed74b6615421493a09743214cb1b2', 1711888676.9426355);
INSERT INTO public.histories VALUES (11000, 10002, '405509df94a74efa88dfef2162b06eac', 1711888679.1265237);
INSERT INTO public.histories VALUES (77, 0, '1d8f3be9e5ed4d3bb6ed58d5732b3efc', 0);
INSERT INTO public.jobs VALUES (7, 'b9a674a8-2dd8-401f-b9ad-c8945bfd1db7', 'b9a674a8-2dd8-401f-b9ad-c8945bfd1db7', 10002, 'pull:10000:7', 'refresh', '', 'done', NULL, 0, 1, 1711888653.7167325, 1711888653.7167325);
INSERT INTO public.jobs VALUES (2, 'dce2c883-52b1-4732-9a0e-37856dab70ec', 'dce2c883-52b1-4732-9a0e-37856dab70ec', 10002, 'pull:10000:2', 'refresh', '', 'done', NULL, 0, 1, 1711888649.4103851, 1711888649.4103851);
INSERT INTO public.jobs VALUES (9, '61d186c7-bd61-4d70-910f-a1b87a83af56', '61d186c7-bd61-4d70-910f-a1b87a83af56', 10002, 'pull:10000:7', 'refresh', '', 'done', NULL, 0, 1, 1711888654.3044994, 1711888654.3044994);
INSERT INTO public.jobs VALUES (1, '67163d62-8c9b-420f-bb78-7d010be222f8', '67163d62-8c9b-420f-bb78-7d010be222f8', 10002, 'pull:10000:1', 'refresh', '', 'done', NULL, 0, 1, 1711888649.0871072, 1711888649.0871072);
INSERT INTO public.jobs VALUES (3, '91ae4d0d-b70e-4f6d-949f-321602527fe6', '91ae4d0d-b70e-4f6d-949f-321602527fe6', 10002, 'pull:10000:3', 'refresh', '', 'done', NULL, 0, 1, 1711888649.8101916, 1711888649.8101916);
INSERT INTO public.jobs VALUES (5, '35c549ec-79fb-43fb-9e9e-bff57b0beb74', '35c549ec-79fb-43fb-9e9e-bff57b0beb74', 10002, 'pull:10000:5', 'refresh', '', 'done', NULL, 0, 1, 1711888652.870322, 1711888652.870322);
INSERT INTO public.jobs VALUES (4, 'd50b8533-bc18-4797-ad2d-0aa6f1754f41', 'd50b8533-bc18-4797-ad2d-0aa6f1754f41', 10002, 'pull:10000:4', 'refresh', '', 'done', NULL, 0, 1, 1711888652.0182917, 1711888652.0182917);
INSERT INTO public.jobs VALUES (8, '78431d9d-0636-4112-88c2-11b4bae93186', '78431d9d-0636-4112-88c2-11b4bae93186', 10002, 'pull:11000:1', 'refresh', '', 'done', NULL, 0, 1, 1711888653.8823323, 1711888653.8823323);
INSERT INTO public.jobs VALUES (21, '81207a77-d6ed-4d1f-af86-2adb90d8e090', '81207a77-d6ed-4d1f-af86-2adb90d8e090', 10002, 'installation:10002', NULL, '{"version": 1, "kind": "Forget", "fields": {"repo_ids": [11000], "last_held": []}}', 'waiting', NULL, 0, 0, 1711888700.5901818, 1711888700.5901818);
INSERT INTO public.jobs VALUES (13, 'e606a53c-a076-4f0b-a4a0-046f452afbd7', 'e606a53c-a076-4f0b-a4a0-046f452afbd7', 10002, 'pull:10000:1', NULL, '', 'done', NULL, 0, 1, 1711888692.6624215, 1711888692.6624215);
INSERT INTO public.jobs VALUES (14, '2244b9bb-96bd-488e-8c02-f6416deeb868', '2244b9bb-96bd-488e-8c02-f6416deeb868', 10002, 'pull:10000:3', NULL, '{"version": 1, "kind": "Button", "fields": {"pull": {"repo": {"owner": "acme", "name": "widgets", "id": 10000}, "number": 3}, "key": "2244b9bb-96bd-488e-8c02-f6416deeb868", "sender": {"login": "contributor", "id": 3664746387}, "identifier": "fix", "check_text": "<!-- relnote:record:1 eyJub3RlIjoiZjMyNzk4YWUwNmE5MDUwNSJ9 -->\n\nThe release note is what users will read about this change in the changelog. Nothing here blocks merging. If a rule is wrong here, `/release-note ignore RULE` silences it. `/release-note help` lists the commands."}}', 'waiting', '477488dceb0645fb955df41632edf379', 0, 1, 1711888697.1590607, 1711888697.1590607);
INSERT INTO public.jobs VALUES (10, 'b2cdf34a-c639-4122-88d5-ea6acf42ae4f', 'b2cdf34a-c639-4122-88d5-ea6acf42ae4f', 10002, 'installation:10002', 'history:10000', '', 'done', NULL, 0, 1, 1711888654.5798838, 1711888654.5798838);
INSERT INTO public.jobs VALUES (11, NULL, 'dce2c883-52b1-4732-9a0e-37856dab70ec', 10002, 'installation:10002', 'history:10000', '', 'done', NULL, 0, 1, 1711888661.3914218, 1711888661.3914218);
INSERT INTO public.jobs VALUES (15, '66611165-86fa-406a-8558-e468fc94c330', '66611165-86fa-406a-8558-e468fc94c330', 10002, 'pull:10000:4', NULL, '{"version": 1, "kind": "Rerun", "fields": {"pull": {"repo": {"owner": "acme", "name": "widgets", "id": 10000}, "number": 4}, "key": "66611165-86fa-406a-8558-e468fc94c330"}}', 'waiting', NULL, 0, 0, 1711888698.4462924, 1711888698.4462924);
INSERT INTO public.jobs VALUES (12, NULL, '78431d9d-0636-4112-88c2-11b4bae93186', 10002, 'installation:10002', 'history:11000', '', 'done', NULL, 0, 1, 1711888667.6593785, 1711888667.6593785);
INSERT INTO public.jobs VALUES (16, '811f0200-bd18-4b49-887d-d24144acfdc4', '811f0200-bd18-4b49-887d-d24144acfdc4', 10002, 'commit:10000:955961b0c4ec5e0ee1b289fe3b3a78e0b989d812', NULL, '{"version": 1, "kind": "RerunSuite", "fields": {"repo": {"owner": "acme", "name": "widgets", "id": 10000}, "head_sha": "955961b0c4ec5e0ee1b289fe3b3a78e0b989d812", "key": "811f0200-bd18-4b49-887d-d24144acfdc4", "numbers": [5]}}', 'waiting', NULL, 0, 0, 1711888698.542226, 1711888698.542226);
INSERT INTO public.jobs VALUES (6, 'bd7302be-50f8-4966-bc48-895faa933fff', 'bd7302be-50f8-4966-bc48-895faa933fff', 10002, 'pull:10000:6', 'refresh', '', 'done', NULL, 0, 1, 1711888653.3636096, 1711888653.3636096);
INSERT INTO public.jobs VALUES (22, 'rescan', 'rescan', 10002, 'installation:10002', 'rescan:1711888701.118502', '{"version": 1, "kind": "Rescan", "fields": {"since": 1711888701.118502}}', 'waiting', NULL, 0, 0, 1711888701.2294612, 1711888701.2294612);
INSERT INTO public.jobs VALUES (17, '95c5b0ed-474b-4f92-b9d5-1be5871e0b52', '95c5b0ed-474b-4f92-b9d5-1be5871e0b52', 10002, 'pull:10000:1', 'refresh', '{"version": 1, "kind": "Refresh", "fields": {"pull": {"repo": {"owner": "acme", "name": "widgets", "id": 10000}, "number": 1}, "updated_at": "2024-03-31T12:38:18Z", "head_sha": "9d0a1455f5ce90c3cc2907fd314134d0e2087d79"}}', 'waiting', NULL, 0, 0, 1711888699.2145722, 1711888699.2145722);
INSERT INTO public.jobs VALUES (18, 'f0b6f8bd-5af1-40a8-8cbc-fb8307ebfdc5', 'f0b6f8bd-5af1-40a8-8cbc-fb8307ebfdc5', 10002, 'pull:10000:2', NULL, '{"version": 1, "kind": "Comment", "fields": {"pull": {"repo": {"owner": "acme", "name": "widgets", "id": 10000}, "number": 2}, "comment_id": 30000, "sender": {"login": "contributor", "id": 3664746387}, "text": "/release-note-none", "seen_body": "No note here."}}', 'waiting', NULL, 0, 0, 1711888699.9145842, 1711888699.9145842);
INSERT INTO public.jobs VALUES (19, '1cbbe645-75df-48fc-9494-62a76137f0fd', '1cbbe645-75df-48fc-9494-62a76137f0fd', 10002, 'commit:10000:a546ff80c163e53112e575b2ccd23eef8d16c561', NULL, '{"version": 1, "kind": "MergeGroup", "fields": {"repo": {"owner": "acme", "name": "widgets", "id": 10000}, "head_sha": "a546ff80c163e53112e575b2ccd23eef8d16c561"}}', 'waiting', NULL, 0, 0, 1711888700.1010053, 1711888700.1010053);
INSERT INTO public.jobs VALUES (20, 'ccd476b9-f3ed-4eb5-b26a-4a886106e0ba', 'ccd476b9-f3ed-4eb5-b26a-4a886106e0ba', 10002, 'installation:10002', 'history:10000', '{"version": 1, "kind": "SyncHistory", "fields": {"repo": {"owner": "acme", "name": "widgets", "id": 10000}}}', 'waiting', NULL, 0, 0, 1711888700.3549745, 1711888700.3549745);
INSERT INTO public.ledgers VALUES (10000, 2, 10002, '{"record":{"note":"4f53cda18c2baa0c","shown":{"draft":{"text":"Changed something.","reason":"Drafted from the title."}}},"updated_at":"2024-03-31T12:37:28Z"}');
INSERT INTO public.ledgers VALUES (10000, 5, 10002, '{"record":{"note":"f32798ae06a90505"},"updated_at":"2024-03-31T12:37:28Z"}');
INSERT INTO public.ledgers VALUES (11000, 1, 10002, '{"record":{"note":"f32798ae06a90505"},"updated_at":"2024-03-31T12:37:28Z"}');
INSERT INTO public.ledgers VALUES (10000, 7, 10002, '{"record":{"note":"eb3e640e0bac55b2"},"updated_at":"2024-03-31T12:37:29Z"}');
INSERT INTO public.ledgers VALUES (10000, 4, 10002, '{"record":{"note":"f32798ae06a90505"},"updated_at":"2024-03-31T12:37:28Z"}');
INSERT INTO public.ledgers VALUES (10000, 6, 10002, '{"record":{"note":"f32798ae06a90505"},"updated_at":"2024-03-31T12:37:28Z"}');
INSERT INTO public.ledgers VALUES (10000, 3, 10002, '{"record":{"note":"f32798ae06a90505"},"updated_at":"2024-03-31T12:37:28Z"}');
INSERT INTO public.ledgers VALUES (10000, 1, 10002, '{"record":{"note":"f32798ae06a90505","ignored":[{"rule":"final-period","by":"maintainer","by_writer":true}]},"handled":["comment:18050"],"updated_at":"2024-03-31T12:38:11Z"}');
INSERT INTO public.ledgers VALUES (77, 7, 10002, '{"record":{"note":"digest","shown":{"draft":{"text":"Added a naïve --> mode.","reason":"From the title.","type":"feature","by_model":true},"basis":"basis","asked_for":"asked-for"},"ignored":[{"rule":"past-tense","by":"maintainer","by_writer":true}],"changes":[{"key":"comment:1","by":"contributor","before":"before","after":"after","refusals":["There is nothing to apply."]}],"has_review":true,"labels_paused":"paused"},"handled":["comment:1","click:2"],"label_rounds":{"state":"state","count":2,"since":1.5},"updated_at":"2020-01-02T03:04:05Z","none_by_exemption":true}');
INSERT INTO public.note_sources VALUES (10000, 'pull:7', '25c6c7e6283a2932c2f3f117e4ddee46b4f94ea2cf9bca3638666ed592aa405c', NULL, '2024-03-31T12:37:29Z', '{}');
INSERT INTO public.note_sources VALUES (10000, 'file:CHANGELOG.md', '3773eb09b7f28a48870c24d42e14028e7226d528', NULL, NULL, '{}');
INSERT INTO public.note_sources VALUES (11000, 'file:CHANGELOG.md', '3773eb09b7f28a48870c24d42e14028e7226d528', NULL, NULL, '{}');
INSERT INTO public.note_sources VALUES (77, 'release:v1.0.1', 'imported', 'v1.0.1', '2020-01-02T03:04:05Z', '{"8": "Reworded.", "9": null}');
INSERT INTO public.notes VALUES (10000, 'pull:7', 0, 'Added a `--quiet` flag to the import command.', 7, '[]', 'contributor', '[]', NULL, '[]', false);
INSERT INTO public.notes VALUES (10000, 'file:CHANGELOG.md', 0, 'Fixed a crash when the upload queue is empty.', 90, '[]', 'contributor', '["v1.1.0"]', 'Fixed', '[]', false);
INSERT INTO public.notes VALUES (11000, 'file:CHANGELOG.md', 0, 'Fixed a crash when the upload queue is empty.', 90, '[]', 'contributor', '["v1.1.0"]', 'Fixed', '[]', false);
INSERT INTO public.notes VALUES (77, 'release:v1.0.1', 0, 'Renamed `größe`.

Use `size`.', 7, '["WID-12"]', 'contributor', '["v1.0.1", "v1.1.0"]', 'Feature', '["CLI"]', true);
INSERT INTO public.pauses VALUES (10002, 0, 0);
INSERT INTO public.relnote_version VALUES ('0003');
INSERT INTO public.sweeps VALUES ('deliveries', 1711888649.431815);
INSERT INTO public.workers VALUES ('vm-21195-6cf4af46', 1711888700.4821038);
INSERT INTO public.writes VALUES (1, 10002, 1711888660.9485326);
INSERT INTO public.writes VALUES (2, 10002, 1711888661.1822147);
INSERT INTO public.writes VALUES (3, 10002, 1711888663.447896);
INSERT INTO public.writes VALUES (4, 10002, 1711888663.7063882);
INSERT INTO public.writes VALUES (5, 10002, 1711888665.5663612);
INSERT INTO public.writes VALUES (6, 10002, 1711888665.694948);
INSERT INTO public.writes VALUES (7, 10002, 1711888667.4932806);
INSERT INTO public.writes VALUES (8, 10002, 1711888667.6252031);
INSERT INTO public.writes VALUES (9, 10002, 1711888672.9647048);
INSERT INTO public.writes VALUES (10, 10002, 1711888673.8943164);
INSERT INTO public.writes VALUES (11, 10002, 1711888687.9723487);
INSERT INTO public.writes VALUES (12, 10002, 1711888688.3386617);
INSERT INTO public.writes VALUES (13, 10002, 1711888690.8149447);
INSERT INTO public.writes VALUES (14, 10002, 1711888691.3668673);
INSERT INTO public.writes VALUES (15, 10002, 1711888695.6241965);
INSERT INTO public.writes VALUES (16, 10002, 1711888695.8040047);
INSERT INTO public.writes VALUES (17, 10002, 1711888696.2421496);
SELECT pg_catalog.setval('public.jobs_id_seq', 22, true);
SELECT pg_catalog.setval('public.writes_id_seq', 17, true);
ALTER TABLE ONLY dbos.application_versions
    ADD CONSTRAINT application_versions_pkey PRIMARY KEY (version_id);
ALTER TABLE ONLY dbos.application_versions
    ADD CONSTRAINT application_versions_version_name_key UNIQUE (version_name);
ALTER TABLE ONLY dbos.dbos_migrations
    ADD CONSTRAINT dbos_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY dbos.durable_object_state
    ADD CONSTRAINT durable_object_state_pkey PRIMARY KEY (application_name, object_name, object_id, key);
ALTER TABLE ONLY dbos.event_dispatch_kv
    ADD CONSTRAINT event_dispatch_kv_pkey PRIMARY KEY (service_name, workflow_fn_name, key);
ALTER TABLE ONLY dbos.external_objects
    ADD CONSTRAINT external_objects_pkey PRIMARY KEY (store_id, object_key);
ALTER TABLE ONLY dbos.notifications
    ADD CONSTRAINT notifications_pkey PRIMARY KEY (message_uuid);
ALTER TABLE ONLY dbos.operation_outputs
    ADD CONSTRAINT operation_outputs_pkey PRIMARY KEY (workflow_uuid, function_id);
ALTER TABLE ONLY dbos.queues
    ADD CONSTRAINT queues_name_key UNIQUE (name);
ALTER TABLE ONLY dbos.queues
    ADD CONSTRAINT queues_pkey PRIMARY KEY (queue_id);
ALTER TABLE ONLY dbos.streams
    ADD CONSTRAINT streams_pkey PRIMARY KEY (workflow_uuid, key, "offset");
ALTER TABLE ONLY dbos.workflow_events_history
    ADD CONSTRAINT workflow_events_history_pkey PRIMARY KEY (workflow_uuid, function_id, key);
ALTER TABLE ONLY dbos.workflow_events
    ADD CONSTRAINT workflow_events_pkey PRIMARY KEY (workflow_uuid, key);
ALTER TABLE ONLY dbos.workflow_input
    ADD CONSTRAINT workflow_input_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY dbos.workflow_output
    ADD CONSTRAINT workflow_output_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY dbos.workflow_schedules
    ADD CONSTRAINT workflow_schedules_pkey PRIMARY KEY (schedule_id);
ALTER TABLE ONLY dbos.workflow_schedules
    ADD CONSTRAINT workflow_schedules_schedule_name_key UNIQUE (schedule_name);
ALTER TABLE ONLY dbos.workflow_status
    ADD CONSTRAINT workflow_status_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY public.histories
    ADD CONSTRAINT histories_pkey PRIMARY KEY (repo_id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_receipt_key UNIQUE (receipt);
ALTER TABLE ONLY public.ledgers
    ADD CONSTRAINT ledgers_pkey PRIMARY KEY (repo_id, number);
ALTER TABLE ONLY public.note_sources
    ADD CONSTRAINT note_sources_pkey PRIMARY KEY (repo_id, name);
ALTER TABLE ONLY public.notes
    ADD CONSTRAINT notes_pkey PRIMARY KEY (repo_id, source, "position");
ALTER TABLE ONLY public.pauses
    ADD CONSTRAINT pauses_pkey PRIMARY KEY (installation);
ALTER TABLE ONLY public.relnote_version
    ADD CONSTRAINT relnote_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.sweeps
    ADD CONSTRAINT sweeps_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.writes
    ADD CONSTRAINT writes_pkey PRIMARY KEY (id);
CREATE INDEX idx_application_versions_owner_timestamp ON dbos.application_versions USING btree (application_name, version_timestamp DESC);
CREATE INDEX idx_application_versions_timestamp ON dbos.application_versions USING btree (version_timestamp DESC);
CREATE INDEX idx_external_objects_store_created_at ON dbos.external_objects USING btree (store_id, created_at);
CREATE INDEX idx_operation_outputs_completed_at_function_name_v2 ON dbos.operation_outputs USING btree (completed_at_epoch_ms, function_name) INCLUDE (application_name);
CREATE INDEX idx_operation_outputs_retention ON dbos.operation_outputs USING btree (retention_timestamp);
CREATE INDEX idx_workflow_input_retention ON dbos.workflow_input USING btree (retention_timestamp);
CREATE INDEX idx_workflow_output_retention ON dbos.workflow_output USING btree (retention_timestamp);
CREATE INDEX idx_workflow_status_archive_pending ON dbos.workflow_status USING btree (application_name, completed_at, workflow_uuid) WHERE (archive_pending IS TRUE);
CREATE INDEX idx_workflow_status_attributes ON dbos.workflow_status USING gin (attributes) WHERE (attributes IS NOT NULL);
CREATE INDEX idx_workflow_status_completed_at ON dbos.workflow_status USING btree (completed_at) WHERE (completed_at IS NOT NULL);
CREATE INDEX idx_workflow_status_deadline_v2 ON dbos.workflow_status USING btree (workflow_deadline_epoch_ms) WHERE ((status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text, 'DELAYED'::text, 'SUSPENDED'::text])) AND (workflow_deadline_epoch_ms IS NOT NULL));
CREATE INDEX idx_workflow_status_delayed ON dbos.workflow_status USING btree (delay_until_epoch_ms) WHERE (status = 'DELAYED'::text);
CREATE INDEX idx_workflow_status_failed ON dbos.workflow_status USING btree (status, created_at) WHERE (status = ANY (ARRAY['ERROR'::text, 'CANCELLED'::text, 'MAX_RECOVERY_ATTEMPTS_EXCEEDED'::text]));
CREATE INDEX idx_workflow_status_forked_from ON dbos.workflow_status USING btree (forked_from) WHERE (forked_from IS NOT NULL);
CREATE INDEX idx_workflow_status_in_flight_v2 ON dbos.workflow_status USING btree (queue_name, status, priority, created_at) INCLUDE (application_name) WHERE (status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text]));
CREATE INDEX idx_workflow_status_object ON dbos.workflow_status USING btree (object_name, created_at) INCLUDE (application_name) WHERE (object_name IS NOT NULL);
CREATE INDEX idx_workflow_status_object_id ON dbos.workflow_status USING btree (object_id, created_at) INCLUDE (application_name) WHERE (object_id IS NOT NULL);
CREATE INDEX idx_workflow_status_parent_workflow_id ON dbos.workflow_status USING btree (parent_workflow_id) WHERE (parent_workflow_id IS NOT NULL);
CREATE INDEX idx_workflow_status_partition_dequeue_v3 ON dbos.workflow_status USING btree (queue_name, status, queue_partition_key, priority, created_at, workflow_uuid) INCLUDE (application_name) WHERE ((status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text])) AND (queue_partition_key IS NOT NULL));
CREATE INDEX idx_workflow_status_pending ON dbos.workflow_status USING btree (created_at) WHERE (status = 'PENDING'::text);
CREATE INDEX idx_workflow_status_rate_limited ON dbos.workflow_status USING btree (queue_name, started_at_epoch_ms) WHERE (rate_limited = true);
CREATE INDEX idx_workflow_status_schedule_name ON dbos.workflow_status USING btree (schedule_name) WHERE (schedule_name IS NOT NULL);
CREATE INDEX idx_workflow_status_started_at ON dbos.workflow_status USING btree (started_at_epoch_ms) WHERE (started_at_epoch_ms IS NOT NULL);
CREATE INDEX idx_workflow_status_suspended ON dbos.workflow_status USING btree (delay_until_epoch_ms) WHERE (status = 'SUSPENDED'::text);
CREATE INDEX idx_workflow_topic ON dbos.notifications USING btree (destination_uuid, topic);
CREATE UNIQUE INDEX uq_application_versions_owner_version ON dbos.application_versions USING btree (application_name, version_name) WHERE (application_name IS NOT NULL);
CREATE UNIQUE INDEX uq_application_versions_unclaimed_version ON dbos.application_versions USING btree (version_name) WHERE (application_name IS NULL);
CREATE UNIQUE INDEX uq_workflow_status_dedup_id ON dbos.workflow_status USING btree (queue_name, deduplication_id) WHERE (deduplication_id IS NOT NULL);
CREATE INDEX workflow_status_created_at_index ON dbos.workflow_status USING btree (created_at);
CREATE INDEX ix_histories_installation ON public.histories USING btree (installation);
CREATE INDEX ix_jobs_state_lane ON public.jobs USING btree (state, lane);
CREATE INDEX ix_ledgers_installation ON public.ledgers USING btree (installation);
CREATE INDEX ix_writes_installation_sent_at ON public.writes USING btree (installation, sent_at);
ALTER TABLE ONLY dbos.notifications
    ADD CONSTRAINT notifications_destination_uuid_fkey FOREIGN KEY (destination_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY dbos.streams
    ADD CONSTRAINT streams_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY dbos.workflow_events_history
    ADD CONSTRAINT workflow_events_history_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY dbos.workflow_events
    ADD CONSTRAINT workflow_events_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
