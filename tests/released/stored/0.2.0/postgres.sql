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
CREATE TABLE public.dependencies (
    repo_id bigint NOT NULL,
    number integer NOT NULL,
    subject text NOT NULL,
    installation bigint NOT NULL,
    owner text NOT NULL,
    name text NOT NULL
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
    due_at double precision NOT NULL,
    priority integer DEFAULT 1 NOT NULL,
    cause text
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
    action_required boolean NOT NULL,
    ends_after_reference boolean DEFAULT false NOT NULL
);
CREATE TABLE public.past_changes (
    repo_id bigint NOT NULL,
    number integer NOT NULL,
    installation bigint NOT NULL,
    merged_at text NOT NULL,
    change text NOT NULL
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
INSERT INTO dbos.application_versions VALUES ('55cf9e42-407a-4dd4-b2a7-934ad17212a5', '1', 1712297958993, 1712297958993, 'relnote');
INSERT INTO dbos.dbos_migrations VALUES (142);
INSERT INTO dbos.operation_outputs VALUES ('9d722c7b-d69c-4dfb-9d3e-dc92b486cf17', 1, 'work', 'null', NULL, NULL, 1712297961102, 1712297963323, 'portable_json', 'relnote', 1712297963344);
INSERT INTO dbos.operation_outputs VALUES ('95c8f6c0-0ca1-488b-8bda-c7052d4c3a8d', 1, 'work', 'null', NULL, NULL, 1712297963652, 1712297964128, 'portable_json', 'relnote', 1712297964129);
INSERT INTO dbos.operation_outputs VALUES ('25136cab-492c-446e-b568-b191344aa03a', 1, 'work', 'null', NULL, NULL, 1712297964412, 1712297965078, 'portable_json', 'relnote', 1712297965080);
INSERT INTO dbos.operation_outputs VALUES ('a110c0f6-51e6-4e1e-965a-1945dfbb0a6a', 1, 'work', 'null', NULL, NULL, 1712297965352, 1712297966080, 'portable_json', 'relnote', 1712297966081);
INSERT INTO dbos.operation_outputs VALUES ('2b03156c-678a-4c52-862e-ea7ca8d4febb', 1, 'work', 'null', NULL, NULL, 1712297966225, 1712297966603, 'portable_json', 'relnote', 1712297966605);
INSERT INTO dbos.operation_outputs VALUES ('ebb7411a-2e02-4901-abdc-d44b42762135', 1, 'work', 'null', NULL, NULL, 1712297966746, 1712297967217, 'portable_json', 'relnote', 1712297967225);
INSERT INTO dbos.operation_outputs VALUES ('96f078c2-ce8f-421f-9446-20756b6a544f', 1, 'work', 'null', NULL, NULL, 1712297967366, 1712297967537, 'portable_json', 'relnote', 1712297967538);
INSERT INTO dbos.operation_outputs VALUES ('99ec83c8-2040-47cc-887b-0376b9a11dc6', 1, 'work', 'null', NULL, NULL, 1712297967720, 1712297968533, 'portable_json', 'relnote', 1712297968539);
INSERT INTO dbos.operation_outputs VALUES ('7c1f5ea6-77dc-4bff-9fad-a751d4812cea', 1, 'work', 'null', NULL, NULL, 1712297968766, 1712297968894, 'portable_json', 'relnote', 1712297968896);
INSERT INTO dbos.operation_outputs VALUES ('cff88bdf-ef32-4cdb-8598-2fa697b01872', 1, 'work', 'null', NULL, NULL, 1712297969278, 1712297970067, 'portable_json', 'relnote', 1712297970110);
INSERT INTO dbos.operation_outputs VALUES ('71a0d36c-09f9-4dfc-8326-ed41a97473f1', 1, 'work', 'null', NULL, NULL, 1712297970814, 1712297971588, 'portable_json', 'relnote', 1712297971589);
INSERT INTO dbos.queues VALUES ('93e32a98-abd9-4936-bb51-d944e0bae9e0', 'lanes', NULL, 1, NULL, NULL, true, true, 0.25, 1712297959272, 1712297959190, 'relnote', 1, NULL, NULL, NULL);
INSERT INTO dbos.workflow_input VALUES ('9d722c7b-d69c-4dfb-9d3e-dc92b486cf17', '{"namedArgs":{},"positionalArgs":["pull:10000:1",1712297959.8543804]}', 1712297960100);
INSERT INTO dbos.workflow_input VALUES ('95c8f6c0-0ca1-488b-8bda-c7052d4c3a8d', '{"namedArgs":{},"positionalArgs":["pull:10000:2",1712297963.40288]}', 1712297963517);
INSERT INTO dbos.workflow_input VALUES ('25136cab-492c-446e-b568-b191344aa03a', '{"namedArgs":{},"positionalArgs":["pull:10000:3",1712297964.142853]}', 1712297964303);
INSERT INTO dbos.workflow_input VALUES ('a110c0f6-51e6-4e1e-965a-1945dfbb0a6a', '{"namedArgs":{},"positionalArgs":["pull:10000:4",1712297965.0903547]}', 1712297965136);
INSERT INTO dbos.workflow_input VALUES ('2b03156c-678a-4c52-862e-ea7ca8d4febb', '{"namedArgs":{},"positionalArgs":["pull:10000:5",1712297966.0896323]}', 1712297966143);
INSERT INTO dbos.workflow_input VALUES ('ebb7411a-2e02-4901-abdc-d44b42762135', '{"namedArgs":{},"positionalArgs":["pull:10000:6",1712297966.6136258]}', 1712297966657);
INSERT INTO dbos.workflow_input VALUES ('96f078c2-ce8f-421f-9446-20756b6a544f', '{"namedArgs":{},"positionalArgs":["pull:10000:7",1712297967.2372644]}', 1712297967305);
INSERT INTO dbos.workflow_input VALUES ('99ec83c8-2040-47cc-887b-0376b9a11dc6', '{"namedArgs":{},"positionalArgs":["pull:11000:1",1712297967.5455801]}', 1712297967657);
INSERT INTO dbos.workflow_input VALUES ('7c1f5ea6-77dc-4bff-9fad-a751d4812cea', '{"namedArgs":{},"positionalArgs":["installation:10002",1712297968.5598106]}', 1712297968624);
INSERT INTO dbos.workflow_input VALUES ('cff88bdf-ef32-4cdb-8598-2fa697b01872', '{"namedArgs":{},"positionalArgs":["installation:10002",1712297968.9630606]}', 1712297969079);
INSERT INTO dbos.workflow_input VALUES ('71a0d36c-09f9-4dfc-8326-ed41a97473f1', '{"namedArgs":{},"positionalArgs":["pull:10000:1",1712297970.1616635]}', 1712297970577);
INSERT INTO dbos.workflow_input VALUES ('37d493c7-27a3-4077-90d3-1c8aa44c7d95', '{"namedArgs":{},"positionalArgs":["pull:10000:3",1712297971.7008195]}', 1712297971725);
INSERT INTO dbos.workflow_output VALUES ('9d722c7b-d69c-4dfb-9d3e-dc92b486cf17', 'null', NULL, 1712297963397);
INSERT INTO dbos.workflow_output VALUES ('95c8f6c0-0ca1-488b-8bda-c7052d4c3a8d', 'null', NULL, 1712297964134);
INSERT INTO dbos.workflow_output VALUES ('25136cab-492c-446e-b568-b191344aa03a', 'null', NULL, 1712297965084);
INSERT INTO dbos.workflow_output VALUES ('a110c0f6-51e6-4e1e-965a-1945dfbb0a6a', 'null', NULL, 1712297966085);
INSERT INTO dbos.workflow_output VALUES ('2b03156c-678a-4c52-862e-ea7ca8d4febb', 'null', NULL, 1712297966609);
INSERT INTO dbos.workflow_output VALUES ('ebb7411a-2e02-4901-abdc-d44b42762135', 'null', NULL, 1712297967234);
INSERT INTO dbos.workflow_output VALUES ('96f078c2-ce8f-421f-9446-20756b6a544f', 'null', NULL, 1712297967542);
INSERT INTO dbos.workflow_output VALUES ('99ec83c8-2040-47cc-887b-0376b9a11dc6', 'null', NULL, 1712297968553);
INSERT INTO dbos.workflow_output VALUES ('7c1f5ea6-77dc-4bff-9fad-a751d4812cea', 'null', NULL, 1712297968901);
INSERT INTO dbos.workflow_output VALUES ('cff88bdf-ef32-4cdb-8598-2fa697b01872', 'null', NULL, 1712297970173);
INSERT INTO dbos.workflow_output VALUES ('71a0d36c-09f9-4dfc-8326-ed41a97473f1', 'null', NULL, 1712297971594);
INSERT INTO dbos.workflow_status VALUES ('9d722c7b-d69c-4dfb-9d3e-dc92b486cf17', 'SUCCESS', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, 'vm-4030-e2f2f1b0', 1712297960087, 1712297963397, '1', NULL, NULL, NULL, 1, 'lanes', NULL, NULL, NULL, 1712297960802, NULL, 0, 'pull:10000:1', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1712297963397, 'null', NULL, NULL, false, 'relnote', '9c158053-b01b-48e0-9991-be984fafe514', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('95c8f6c0-0ca1-488b-8bda-c7052d4c3a8d', 'SUCCESS', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, 'vm-4030-e2f2f1b0', 1712297963516, 1712297964134, '1', NULL, NULL, NULL, 1, 'lanes', NULL, NULL, NULL, 1712297963540, NULL, 0, 'pull:10000:2', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1712297964134, 'null', NULL, NULL, false, 'relnote', '0dd0eb14-ef12-4a68-a75a-f32766e3021e', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('25136cab-492c-446e-b568-b191344aa03a', 'SUCCESS', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, 'vm-4030-e2f2f1b0', 1712297964301, 1712297965084, '1', NULL, NULL, NULL, 1, 'lanes', NULL, NULL, NULL, 1712297964390, NULL, 0, 'pull:10000:3', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1712297965084, 'null', NULL, NULL, false, 'relnote', '63627530-d710-426c-ba7a-c6818733f372', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('a110c0f6-51e6-4e1e-965a-1945dfbb0a6a', 'SUCCESS', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, 'vm-4030-e2f2f1b0', 1712297965134, 1712297966085, '1', NULL, NULL, NULL, 1, 'lanes', NULL, NULL, NULL, 1712297965155, NULL, 0, 'pull:10000:4', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1712297966085, 'null', NULL, NULL, false, 'relnote', '4282246e-13bd-4c47-8b36-d2ea8553ebf4', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('2b03156c-678a-4c52-862e-ea7ca8d4febb', 'SUCCESS', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, 'vm-4030-e2f2f1b0', 1712297966142, 1712297966609, '1', NULL, NULL, NULL, 1, 'lanes', NULL, NULL, NULL, 1712297966176, NULL, 0, 'pull:10000:5', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1712297966609, 'null', NULL, NULL, false, 'relnote', '8dd6af21-9d3d-4a6f-8f01-e1d1e292e909', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('ebb7411a-2e02-4901-abdc-d44b42762135', 'SUCCESS', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, 'vm-4030-e2f2f1b0', 1712297966656, 1712297967234, '1', NULL, NULL, NULL, 1, 'lanes', NULL, NULL, NULL, 1712297966686, NULL, 0, 'pull:10000:6', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1712297967234, 'null', NULL, NULL, false, 'relnote', '97e9793c-db1b-47c7-a316-01fc59560732', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('96f078c2-ce8f-421f-9446-20756b6a544f', 'SUCCESS', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, 'vm-4030-e2f2f1b0', 1712297967304, 1712297967542, '1', NULL, NULL, NULL, 1, 'lanes', NULL, NULL, NULL, 1712297967321, NULL, 0, 'pull:10000:7', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1712297967542, 'null', NULL, NULL, false, 'relnote', '1f42be4e-3459-4fbc-8522-151dab499060', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('99ec83c8-2040-47cc-887b-0376b9a11dc6', 'SUCCESS', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, 'vm-4030-e2f2f1b0', 1712297967656, 1712297968553, '1', NULL, NULL, NULL, 1, 'lanes', NULL, NULL, NULL, 1712297967674, NULL, 0, 'pull:11000:1', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1712297968553, 'null', NULL, NULL, false, 'relnote', '922f16cf-ffe1-47c5-9952-1752783d1871', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('7c1f5ea6-77dc-4bff-9fad-a751d4812cea', 'SUCCESS', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, 'vm-4030-e2f2f1b0', 1712297968623, 1712297968901, '1', NULL, NULL, NULL, 1, 'lanes', NULL, NULL, NULL, 1712297968644, NULL, 0, 'installation:10002', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1712297968901, 'null', NULL, NULL, false, 'relnote', '3d9c455d-ce6b-4464-bd76-f454ed914996', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('cff88bdf-ef32-4cdb-8598-2fa697b01872', 'SUCCESS', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, 'vm-4030-e2f2f1b0', 1712297969067, 1712297970173, '1', NULL, NULL, NULL, 1, 'lanes', NULL, NULL, NULL, 1712297969171, NULL, 0, 'installation:10002', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1712297970173, 'null', NULL, NULL, false, 'relnote', '9c9f8175-dfcf-4822-9070-37081c587516', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('71a0d36c-09f9-4dfc-8326-ed41a97473f1', 'SUCCESS', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, 'vm-4030-e2f2f1b0', 1712297970555, 1712297971594, '1', NULL, NULL, NULL, 1, 'lanes', NULL, NULL, NULL, 1712297970758, NULL, 0, 'pull:10000:1', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1712297971594, 'null', NULL, NULL, false, 'relnote', '7ab9c986-bbf8-4c87-a42b-18af4ffe816d', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('37d493c7-27a3-4077-90d3-1c8aa44c7d95', 'PENDING', 'turn', NULL, NULL, NULL, NULL, NULL, NULL, 'vm-4030-e2f2f1b0', 1712297971724, 1712297971746, '1', NULL, NULL, NULL, 1, 'lanes', NULL, NULL, NULL, 1712297971746, NULL, 0, 'pull:10000:3', NULL, 'a71b2082-fd57-481a-9559-fb0f169bf9fe', NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'relnote', '079c2560-6e1a-4855-b3d0-2287488f2d3e', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.dependencies VALUES (10000, 1, 'commit:9d0a1455f5ce90c3cc2907fd314134d0e2087d79', 10002, 'acme', 'widgets');
INSERT INTO public.dependencies VALUES (10000, 2, 'commit:7e33994155272e30d34126cc5b09f84ec0384f73', 10002, 'acme', 'widgets');
INSERT INTO public.dependencies VALUES (10000, 3, 'commit:5079792eaa972ed6b4f329d56bb791b2ae49e980', 10002, 'acme', 'widgets');
INSERT INTO public.dependencies VALUES (10000, 4, 'commit:e0d040ba85a5cfb3ac9952e740ed2d5449a3a66d', 10002, 'acme', 'widgets');
INSERT INTO public.dependencies VALUES (10000, 5, 'commit:955961b0c4ec5e0ee1b289fe3b3a78e0b989d812', 10002, 'acme', 'widgets');
INSERT INTO public.dependencies VALUES (10000, 6, 'commit:bbd297c59da90ef90496082b3475688a142f1b67', 10002, 'acme', 'widgets');
INSERT INTO public.dependencies VALUES (11000, 1, 'commit:64c0317a6d30d63128c621593ee8a38d6abf3745', 10002, 'acme', 'leaving');
INSERT INTO public.histories VALUES (11000, 10002, '0d84c5daf3374b8cac6dad49ccbc4feb', 1712297967.8629403);
INSERT INTO public.histories VALUES (10000, 10002, '6cfb081c82344ebcaa20597f11b4c9da', 1712297968.8329043);
INSERT INTO public.histories VALUES (20000, 10002, '56513398a74b4e5cb4873e9b67a8912c', 1712297969.5017676);
INSERT INTO public.histories VALUES (77, 0, '5d102f1410da4f5a838e4b98abe78fa4', 0);
INSERT INTO public.jobs VALUES (4, '5ae5e1b6-8731-482d-ac15-f8df5732a0f5', '5ae5e1b6-8731-482d-ac15-f8df5732a0f5', 10002, 'pull:10000:4', 'refresh', '', 'done', NULL, 0, 1, 1712297960.09746, 1712297960.09746, 1, '10002 3664746387 pull_request opened');
INSERT INTO public.jobs VALUES (1, '03ba630f-4b29-4694-8b28-e8066dd301dc', '03ba630f-4b29-4694-8b28-e8066dd301dc', 10002, 'pull:10000:1', 'refresh', '', 'done', NULL, 0, 1, 1712297959.6699712, 1712297959.6699712, 1, '10002 3664746387 pull_request opened');
INSERT INTO public.jobs VALUES (8, 'b34da37f-4f07-4265-a282-daf84c2d5286', 'b34da37f-4f07-4265-a282-daf84c2d5286', 10002, 'pull:11000:1', 'refresh', '', 'done', NULL, 0, 1, 1712297960.587334, 1712297960.587334, 1, '10002 3664746387 pull_request opened');
INSERT INTO public.jobs VALUES (2, 'a6e1f1a3-497e-40ed-ac6d-76558b183e58', 'a6e1f1a3-497e-40ed-ac6d-76558b183e58', 10002, 'pull:10000:2', 'refresh', '', 'done', NULL, 0, 1, 1712297959.7512965, 1712297959.7512965, 1, '10002 3664746387 pull_request opened');
INSERT INTO public.jobs VALUES (5, 'db4f3f1f-c324-4c39-92b5-702458b06294', 'db4f3f1f-c324-4c39-92b5-702458b06294', 10002, 'pull:10000:5', 'refresh', '', 'done', NULL, 0, 1, 1712297960.2897313, 1712297960.2897313, 1, '10002 3664746387 pull_request opened');
INSERT INTO public.jobs VALUES (3, '64d7cf49-8565-4471-84a5-ed8d7081974f', '64d7cf49-8565-4471-84a5-ed8d7081974f', 10002, 'pull:10000:3', 'refresh', '', 'done', NULL, 0, 1, 1712297959.9506662, 1712297959.9506662, 1, '10002 3664746387 pull_request opened');
INSERT INTO public.jobs VALUES (15, '598c2c3e-1210-45a4-af43-f9519140c79a', '598c2c3e-1210-45a4-af43-f9519140c79a', 10002, 'commit:10000:955961b0c4ec5e0ee1b289fe3b3a78e0b989d812', NULL, '{"version": 1, "kind": "RerunSuite", "fields": {"repo": {"owner": "acme", "name": "widgets", "id": 10000}, "head_sha": "955961b0c4ec5e0ee1b289fe3b3a78e0b989d812", "key": "598c2c3e-1210-45a4-af43-f9519140c79a", "numbers": [5]}}', 'waiting', NULL, 0, 0, 1712297971.828174, 1712297971.828174, 1, '10002 245448194 check_suite rerequested');
INSERT INTO public.jobs VALUES (10, '173a79ce-a269-4e1d-8d9f-b3ada05e481a', '173a79ce-a269-4e1d-8d9f-b3ada05e481a', 10002, 'installation:10002', 'history:10000', '', 'done', NULL, 0, 1, 1712297960.7960691, 1712297960.7960691, 2, '10002 245448194 push None');
INSERT INTO public.jobs VALUES (6, '62b660ae-474f-4c73-918a-7b8210a75355', '62b660ae-474f-4c73-918a-7b8210a75355', 10002, 'pull:10000:6', 'refresh', '', 'done', NULL, 0, 1, 1712297960.3346868, 1712297960.3346868, 1, '10002 3664746387 pull_request opened');
INSERT INTO public.jobs VALUES (16, 'fcc6854d-a321-4204-a5d2-3e66db4a7baa', 'fcc6854d-a321-4204-a5d2-3e66db4a7baa', 10002, 'pull:10000:1', 'refresh', '{"version": 1, "kind": "Refresh", "fields": {"pull": {"repo": {"owner": "acme", "name": "widgets", "id": 10000}, "number": 1}, "updated_at": "2024-04-05T06:19:31Z", "head_sha": "9d0a1455f5ce90c3cc2907fd314134d0e2087d79", "quiet": false, "labels": null}}', 'waiting', NULL, 0, 0, 1712297971.8527415, 1712297971.8527415, 1, '10002 3664746387 pull_request edited');
INSERT INTO public.jobs VALUES (7, '83298e93-350f-4232-b2ad-8321259dd72a', '83298e93-350f-4232-b2ad-8321259dd72a', 10002, 'pull:10000:7', 'refresh', '', 'done', NULL, 0, 1, 1712297960.4804316, 1712297960.4804316, 1, '10002 3664746387 pull_request opened');
INSERT INTO public.jobs VALUES (9, '7fd28f1f-d097-47d8-8c60-60db411142a5', '7fd28f1f-d097-47d8-8c60-60db411142a5', 10002, 'pull:10000:7', 'refresh', '', 'done', NULL, 0, 1, 1712297960.743704, 1712297960.743704, 1, '10002 245448194 pull_request closed');
INSERT INTO public.jobs VALUES (17, 'd67fabbc-62fd-42ec-9e64-605308e49db9', 'd67fabbc-62fd-42ec-9e64-605308e49db9', 10002, 'pull:10000:2', NULL, '{"version": 1, "kind": "Comment", "fields": {"pull": {"repo": {"owner": "acme", "name": "widgets", "id": 10000}, "number": 2}, "comment_id": 30000, "sender": {"login": "contributor", "id": 3664746387}, "text": "/release-note-none", "seen_body": "No note here.", "seen_title": "Change something", "seen_at": "2024-04-05T06:19:31Z"}}', 'waiting', NULL, 0, 0, 1712297971.9770877, 1712297971.9770877, 1, '10002 3664746387 issue_comment created');
INSERT INTO public.jobs VALUES (11, 'edfe6a23-4094-4929-bb8d-2b43f07aa679', 'edfe6a23-4094-4929-bb8d-2b43f07aa679', 10002, 'installation:10002', 'history:20000', '', 'done', NULL, 0, 1, 1712297968.9597723, 1712297968.9597723, 2, '10002 245448194 push None');
INSERT INTO public.jobs VALUES (18, '1e7d68a9-9fb1-4616-bec8-a4e9a4f835c1', '1e7d68a9-9fb1-4616-bec8-a4e9a4f835c1', 10002, 'commit:10000:a546ff80c163e53112e575b2ccd23eef8d16c561', NULL, '{"version": 1, "kind": "MergeGroup", "fields": {"repo": {"owner": "acme", "name": "widgets", "id": 10000}, "head_sha": "a546ff80c163e53112e575b2ccd23eef8d16c561"}}', 'waiting', NULL, 0, 0, 1712297972.068616, 1712297972.068616, 0, '10002 245448194 merge_group checks_requested');
INSERT INTO public.jobs VALUES (12, '184c8e83-f69c-4161-b872-4eb0cc893c69', '184c8e83-f69c-4161-b872-4eb0cc893c69', 10002, 'pull:10000:1', NULL, '', 'done', NULL, 0, 1, 1712297970.136297, 1712297970.136297, 1, '10002 245448194 issue_comment created');
INSERT INTO public.jobs VALUES (13, '8d7bca41-0388-40b4-bc1d-9fc5ed1a2f31', '8d7bca41-0388-40b4-bc1d-9fc5ed1a2f31', 10002, 'pull:10000:3', NULL, '{"version": 1, "kind": "Button", "fields": {"pull": {"repo": {"owner": "acme", "name": "widgets", "id": 10000}, "number": 3}, "key": "8d7bca41-0388-40b4-bc1d-9fc5ed1a2f31", "sender": {"login": "contributor", "id": 3664746387}, "identifier": "fix", "check_text": "<!-- relnote:record:1 eyJub3RlIjoiZjMyNzk4YWUwNmE5MDUwNSJ9 -->\n\nThe release note is what users will read about this change in the changelog. Nothing here blocks merging. If a rule is wrong here, `/release-note ignore RULE` silences it. `/release-note help` lists the commands."}}', 'waiting', '5f26dd6ad71d45a3843d890f277acf92', 0, 1, 1712297971.6930299, 1712297971.6930299, 1, '10002 3664746387 check_run requested_action');
INSERT INTO public.jobs VALUES (14, 'aad2dc7a-75ad-4548-978d-ac02dfe5af49', 'aad2dc7a-75ad-4548-978d-ac02dfe5af49', 10002, 'pull:10000:4', NULL, '{"version": 1, "kind": "Rerun", "fields": {"pull": {"repo": {"owner": "acme", "name": "widgets", "id": 10000}, "number": 4}, "key": "aad2dc7a-75ad-4548-978d-ac02dfe5af49"}}', 'waiting', NULL, 0, 0, 1712297971.7854047, 1712297971.7854047, 1, '10002 245448194 check_run rerequested');
INSERT INTO public.jobs VALUES (19, '20064caf-dd97-4492-a8ab-02568a6559db', '20064caf-dd97-4492-a8ab-02568a6559db', 10002, 'installation:10002', 'history:10000', '{"version": 1, "kind": "SyncHistory", "fields": {"repo": {"owner": "acme", "name": "widgets", "id": 10000}}}', 'waiting', NULL, 0, 0, 1712297972.1562002, 1712297972.1562002, 2, '10002 245448194 push None');
INSERT INTO public.jobs VALUES (20, '7eba4f03-ebf0-4937-b311-44082d456d62', '7eba4f03-ebf0-4937-b311-44082d456d62', 10002, 'installation:10002', NULL, '{"version": 1, "kind": "Forget", "fields": {"repo_ids": [11000], "last_held": []}}', 'waiting', NULL, 0, 0, 1712297972.1973412, 1712297972.1973412, 2, '10002 245448194 installation_repositories removed');
INSERT INTO public.jobs VALUES (21, 'rescan', 'rescan', 10002, 'installation:10002', 'rescan:0:10000', '{"version": 1, "kind": "Rescan", "fields": {"since": 0, "repo": {"owner": "acme", "name": "widgets", "id": 10000}}}', 'waiting', NULL, 0, 0, 1712297972.3213418, 1712297972.3213418, 2, NULL);
INSERT INTO public.jobs VALUES (22, 'quiet', 'quiet', 10002, 'pull:10000:6', 'refresh', '{"version": 1, "kind": "Refresh", "fields": {"pull": {"repo": {"owner": "acme", "name": "widgets", "id": 10000}, "number": 6}, "updated_at": "2020-01-02T03:04:05Z", "head_sha": "bbd297c59da90ef90496082b3475688a142f1b67", "quiet": true, "labels": ["bug"]}}', 'waiting', NULL, 0, 0, 1712297972.3254118, 1712297972.3254118, 2, NULL);
INSERT INTO public.jobs VALUES (23, 'uninstalled', 'uninstalled', 99, 'installation:99', NULL, '{"version": 1, "kind": "Forget", "fields": {"repo_ids": null, "last_held": [78]}}', 'waiting', NULL, 0, 0, 1712297972.32763, 1712297972.32763, 2, NULL);
INSERT INTO public.ledgers VALUES (10000, 2, 10002, '{"record":{"note":"4f53cda18c2baa0c","shown":{"draft":{"text":"Changed something.","reason":"Drafted from the title."}}},"updated_at":"2024-04-05T06:19:19Z","note_since":"2024-04-05T06:19:19Z"}');
INSERT INTO public.ledgers VALUES (10000, 3, 10002, '{"record":{"note":"f32798ae06a90505"},"updated_at":"2024-04-05T06:19:19Z","note_since":"2024-04-05T06:19:19Z"}');
INSERT INTO public.ledgers VALUES (10000, 4, 10002, '{"record":{"note":"f32798ae06a90505"},"updated_at":"2024-04-05T06:19:19Z","note_since":"2024-04-05T06:19:19Z"}');
INSERT INTO public.ledgers VALUES (10000, 5, 10002, '{"record":{"note":"f32798ae06a90505"},"updated_at":"2024-04-05T06:19:19Z","note_since":"2024-04-05T06:19:19Z"}');
INSERT INTO public.ledgers VALUES (10000, 6, 10002, '{"record":{"note":"f32798ae06a90505"},"updated_at":"2024-04-05T06:19:19Z","note_since":"2024-04-05T06:19:19Z"}');
INSERT INTO public.ledgers VALUES (10000, 7, 10002, '{"record":{"note":"eb3e640e0bac55b2"},"updated_at":"2024-04-05T06:19:20Z","note_since":"2024-04-05T06:19:20Z"}');
INSERT INTO public.ledgers VALUES (11000, 1, 10002, '{"record":{"note":"f32798ae06a90505"},"updated_at":"2024-04-05T06:19:19Z","note_since":"2024-04-05T06:19:19Z"}');
INSERT INTO public.ledgers VALUES (10000, 1, 10002, '{"record":{"note":"f32798ae06a90505","ignored":[{"rule":"final-period","by":"maintainer","by_writer":true}]},"handled":["comment:20055"],"updated_at":"2024-04-05T06:19:30Z","note_since":"2024-04-05T06:19:19Z","changed_by":"comment:20055"}');
INSERT INTO public.ledgers VALUES (77, 7, 10002, '{"record":{"note":"digest","shown":{"draft":{"text":"Added a naïve --> mode.","reason":"From the title.","type":"feature","by_model":true},"basis":"basis","asked_for":"asked-for"},"ignored":[{"rule":"past-tense","by":"maintainer","by_writer":true}],"changes":[{"key":"comment:1","by":"contributor","before":"before","after":"after","refusals":["There is nothing to apply."]}],"has_review":true,"labels_paused":"paused","none_by_exemption":true,"quiet_at":"quiet","refused":["The label was not set."],"sign_off":{"by":"maintainer","note":"digest"}},"handled":["comment:1","click:2"],"label_rounds":{"state":"state","count":2,"since":1.5},"updated_at":"2020-01-02T03:04:05Z","none_by_exemption":true,"labels_left":["release-note"],"note_since":"2020-01-01T00:00:00Z","changed_by":"comment:1"}');
INSERT INTO public.note_sources VALUES (10000, 'file:CHANGELOG.md', '3773eb09b7f28a48870c24d42e14028e7226d528 2', NULL, NULL, '{}');
INSERT INTO public.note_sources VALUES (10000, 'pull:7', '4834c40a829b3be326ec4db0def22e98a0408e6f2401b78cfe4b0d45057e6802', NULL, '2024-04-05T06:19:20Z', '{}');
INSERT INTO public.note_sources VALUES (11000, 'file:CHANGELOG.md', '3773eb09b7f28a48870c24d42e14028e7226d528 2', NULL, NULL, '{}');
INSERT INTO public.note_sources VALUES (20000, 'release:v2.0.0', 'ae9803d975791c97e56aab9857eb5e17181c88473029fdeddbe8ad74bbe46a1f 2', 'v2.0.0', '2024-04-05T06:19:28Z', '{}');
INSERT INTO public.note_sources VALUES (77, 'release:v1.0.1', 'imported', 'v1.0.1', '2020-01-02T03:04:05Z', '{"8": "Reworded.", "9": null}');
INSERT INTO public.notes VALUES (10000, 'file:CHANGELOG.md', 0, 'Fixed a crash when the upload queue is empty.', 90, '[]', 'contributor', '["v1.1.0"]', 'Fixed', '[]', false, false);
INSERT INTO public.notes VALUES (10000, 'pull:7', 0, 'Added a `--quiet` flag to the import command.', 7, '[]', 'contributor', '[]', NULL, '[]', false, false);
INSERT INTO public.notes VALUES (11000, 'file:CHANGELOG.md', 0, 'Fixed a crash when the upload queue is empty.', 90, '[]', 'contributor', '["v1.1.0"]', 'Fixed', '[]', false, false);
INSERT INTO public.notes VALUES (20000, 'release:v2.0.0', 0, 'Fixed the order of the columns in exported tables', 40, '[]', NULL, '["v2.0.0"]', NULL, '[]', false, true);
INSERT INTO public.notes VALUES (77, 'release:v1.0.1', 0, 'Renamed `größe`.

Use `size`.', 7, '["WID-12"]', 'contributor', '["v1.0.1", "v1.1.0"]', 'Feature', '["CLI"]', true, true);
INSERT INTO public.past_changes VALUES (10000, 7, 10002, '2024-04-05T06:19:19Z', '{"title": "Change something", "paths": [], "note": "Added a `--quiet` flag to the import command.", "number": 7, "kind": null, "components": []}');
INSERT INTO public.past_changes VALUES (20000, 16, 10002, '2024-04-05T06:19:28Z', '{"title": "rt: skip 17 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 17 rows.", "number": 16, "kind": null, "components": []}');
INSERT INTO public.past_changes VALUES (20000, 15, 10002, '2024-04-05T06:19:28Z', '{"title": "rt: skip 16 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 16 rows.", "number": 15, "kind": null, "components": []}');
INSERT INTO public.past_changes VALUES (20000, 14, 10002, '2024-04-05T06:19:28Z', '{"title": "rt: skip 15 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 15 rows.", "number": 14, "kind": null, "components": []}');
INSERT INTO public.past_changes VALUES (20000, 13, 10002, '2024-04-05T06:19:28Z', '{"title": "rt: skip 14 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 14 rows.", "number": 13, "kind": null, "components": []}');
INSERT INTO public.past_changes VALUES (20000, 12, 10002, '2024-04-05T06:19:28Z', '{"title": "rt: skip 13 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 13 rows.", "number": 12, "kind": null, "components": []}');
INSERT INTO public.past_changes VALUES (20000, 11, 10002, '2024-04-05T06:19:28Z', '{"title": "rt: skip 12 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 12 rows.", "number": 11, "kind": null, "components": []}');
INSERT INTO public.past_changes VALUES (20000, 10, 10002, '2024-04-05T06:19:28Z', '{"title": "rt: skip 11 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 11 rows.", "number": 10, "kind": null, "components": []}');
INSERT INTO public.past_changes VALUES (20000, 9, 10002, '2024-04-05T06:19:28Z', '{"title": "rt: skip 10 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 10 rows.", "number": 9, "kind": null, "components": []}');
INSERT INTO public.past_changes VALUES (20000, 8, 10002, '2024-04-05T06:19:28Z', '{"title": "rt: skip 9 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 9 rows.", "number": 8, "kind": null, "components": []}');
INSERT INTO public.past_changes VALUES (20000, 7, 10002, '2024-04-05T06:19:28Z', '{"title": "rt: skip 8 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 8 rows.", "number": 7, "kind": null, "components": []}');
INSERT INTO public.past_changes VALUES (20000, 6, 10002, '2024-04-05T06:19:28Z', '{"title": "rt: skip 7 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 7 rows.", "number": 6, "kind": null, "components": []}');
INSERT INTO public.past_changes VALUES (20000, 5, 10002, '2024-04-05T06:19:28Z', '{"title": "rt: skip 6 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 6 rows.", "number": 5, "kind": null, "components": []}');
INSERT INTO public.past_changes VALUES (20000, 4, 10002, '2024-04-05T06:19:28Z', '{"title": "rt: skip 5 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 5 rows.", "number": 4, "kind": null, "components": []}');
INSERT INTO public.past_changes VALUES (20000, 3, 10002, '2024-04-05T06:19:28Z', '{"title": "rt: skip 4 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 4 rows.", "number": 3, "kind": null, "components": []}');
INSERT INTO public.past_changes VALUES (20000, 2, 10002, '2024-04-05T06:19:28Z', '{"title": "rt: skip 3 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 3 rows.", "number": 2, "kind": null, "components": []}');
INSERT INTO public.past_changes VALUES (20000, 1, 10002, '2024-04-05T06:19:28Z', '{"title": "rt: skip 2 rows", "paths": ["rt/a.go"], "note": "runtime: Skipped 2 rows.", "number": 1, "kind": null, "components": []}');
INSERT INTO public.past_changes VALUES (77, 7, 10002, '2020-01-02T03:04:05Z', '{"title": "Rename gr\u00f6\u00dfe", "paths": ["src/size.py"], "note": "Renamed `gr\u00f6\u00dfe`.", "number": 7, "kind": "minor", "components": ["@acme/core"]}');
INSERT INTO public.pauses VALUES (10002, 0, 0);
INSERT INTO public.relnote_version VALUES ('0006');
INSERT INTO public.sweeps VALUES ('deliveries', 1712297959.8942564);
INSERT INTO public.workers VALUES ('vm-4030-e2f2f1b0', 1712297970.0356274);
INSERT INTO public.writes VALUES (1, 10002, 1712297962.939991);
INSERT INTO public.writes VALUES (2, 10002, 1712297963.067953);
INSERT INTO public.writes VALUES (3, 10002, 1712297963.9446514);
INSERT INTO public.writes VALUES (4, 10002, 1712297964.009338);
INSERT INTO public.writes VALUES (5, 10002, 1712297964.7870066);
INSERT INTO public.writes VALUES (6, 10002, 1712297964.8139045);
INSERT INTO public.writes VALUES (7, 10002, 1712297965.727999);
INSERT INTO public.writes VALUES (8, 10002, 1712297965.7553468);
INSERT INTO public.writes VALUES (9, 10002, 1712297966.3925614);
INSERT INTO public.writes VALUES (10, 10002, 1712297966.4475827);
INSERT INTO public.writes VALUES (11, 10002, 1712297966.8353148);
INSERT INTO public.writes VALUES (12, 10002, 1712297966.9342067);
INSERT INTO public.writes VALUES (13, 10002, 1712297968.129555);
INSERT INTO public.writes VALUES (14, 10002, 1712297968.161029);
INSERT INTO public.writes VALUES (15, 10002, 1712297971.1806877);
INSERT INTO public.writes VALUES (16, 10002, 1712297971.2784498);
INSERT INTO public.writes VALUES (17, 10002, 1712297971.3750792);
SELECT pg_catalog.setval('public.jobs_id_seq', 23, true);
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
ALTER TABLE ONLY public.dependencies
    ADD CONSTRAINT dependencies_pkey PRIMARY KEY (repo_id, number, subject);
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
ALTER TABLE ONLY public.past_changes
    ADD CONSTRAINT past_changes_pkey PRIMARY KEY (repo_id, number);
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
CREATE INDEX ix_jobs_cause_created_at ON public.jobs USING btree (cause, created_at);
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
