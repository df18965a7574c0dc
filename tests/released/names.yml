bot.cli.main:SUBCOMMANDS: {}
bot.cli.main:main: {}
bot.cli.sources:pull_ref: {call: (source)}
bot.commands.parse:parse_commands: {call: (comment)}
bot.commands.request:Access:
  members: {UNKNOWN: 0, OUTSIDER: 1, EDITOR: 2, WRITER: 3}
bot.commands.request:Request:
  call: (key, sender, access, invocations, seen_note, seen_draft=..., proposal=..., rewording=...)
  attributes: [access, invocations, key, proposal, rewording, seen_draft, seen_note, sender]
bot.commands.reviewing:silenced: {call: '(record, config)'}
bot.commands.run:addressed_to_us: {call: (invocations)}
bot.commands.run:run_request: {call: '(request, context, record)'}
bot.commands.table:help_table: {call: ()}
bot.drafting.propose:propose: {call: (context)}
bot.drafting.title:read_title: {call: (title)}
bot.github:bulk: {}
bot.github:errors: {}
bot.github.addresses:api_url_of: {call: (web_url)}
bot.github.addresses:web_url_of: {call: (api_url)}
bot.github.api:ReplyCache:
  call: (size_bytes=...)
  methods: {keep: '(self, key, reply)'}
bot.github.api:environment_token: {call: ()}
bot.github.api:token_api: {call: ()}
bot.github.auth:AppIdentity:
  call: (id, login)
  attributes: [id, login]
bot.github.auth:AppKey:
  call: (app_id, private_key)
  methods: {refused: 'async (self, token, status)', sign: (self), token: async (self)}
bot.github.auth:open_app: {call: '(app_id, private_key, api_url)'}
bot.github.bulk:MOST_WAITS: {}
bot.github.bulk:open_bulk: {call: '(progress, sleep=...)'}
bot.github.bulk_drafts:save_draft: {call: '(bulk, repo, tag, body, target)'}
bot.github.bulk_range:read_last: {call: '(bulk, repo, count)'}
bot.github.bulk_range:read_range: {call: '(bulk, repo, start, end)'}
bot.github.bulk_range:read_repository: {call: '(bulk, repo)'}
bot.github.errors:Forbidden:
  call: (message, status=...)
  bases: ['bot.github.errors:GitHubError', 'bot.model.errors:UserError']
bot.github.errors:GitHubError:
  call: (message, status=...)
  bases: ['bot.model.errors:UserError']
bot.github.errors:NotFound:
  call: (message, status=...)
  bases: ['bot.github.errors:GitHubError', 'bot.model.errors:UserError']
bot.github.errors:RateLimited:
  call: (message, status=..., *, retry_after=...)
  bases: ['bot.github.errors:GitHubError', 'bot.model.errors:UserError']
bot.github.errors:Rejected:
  call: (message, status=...)
  bases: ['bot.github.errors:GitHubError', 'bot.model.errors:UserError']
bot.github.errors:TooLarge:
  call: (message, status=...)
  bases: ['bot.github.errors:GitHubError', 'bot.model.errors:UserError']
bot.github.errors:Unauthorized:
  call: (message, status=...)
  bases: ['bot.github.errors:GitHubError', 'bot.model.errors:UserError']
bot.github.errors:Unavailable:
  call: (message, status=...)
  bases: ['bot.github.errors:GitHubError', 'bot.model.errors:UserError']
bot.github.errors:refusal: {call: '(request, status, headers, body)'}
bot.github.transport:Reply:
  call: (status, headers, body)
  attributes: [body, headers, status]
bot.github.transport:api_url: {call: (url=...)}
bot.history:changelog: {}
bot.history:outline: {}
bot.history.changelog:MOST_LINES: {}
bot.history.changelog:read_changelog: {call: '(text, name=..., release=...)'}
bot.history.index:History:
  call: (notes=...)
  attributes: [names, search, unreleased, vocabulary]
  methods: {claims_about: '(self, claim)', mentioning: '(self, name)', similar: '(self, text, limit=..., exclude=...)', warmed: (self)}
bot.history.merging:merge_notes: {call: (notes)}
bot.history.records:export_line: {call: (note)}
bot.history.records:read_export: {call: '(text, name)'}
bot.history.records:read_krel: {call: '(text, name)'}
bot.history.sources:Source:
  call: (notes=..., overrides=..., release=..., dated=...)
  attributes: [dated, notes, overrides, release]
bot.history.sources:combine: {call: (sources)}
bot.history.sources:pull_source: {call: '(note, reverts, merged_at)'}
bot.history.sources:read_source: {call: '(text, name)'}
bot.history.sources:release_source: {call: '(tag, body, published_at)'}
bot.history.versions:release_key: {call: (release)}
bot.history.vocabulary:HALF_LIFE: {}
bot.history.vocabulary:MOST_NOTES: {}
bot.history.vocabulary:Vocabulary:
  call: (notes=...)
  attributes: [prefixes]
  methods: {habit: '(self, shape)', is_command: '(self, words)', prefix: '(self, name)', term: '(self, word)', usage: '(self, word)'}
bot.jobs.door:DatabaseDown: {}
bot.jobs.door:Door:
  call: (seconds)
  methods: {ask: '(self, action)'}
bot.jobs.events:MalformedEvent:
  bases: ['bot.model.errors:UserError']
bot.jobs.events:READERS: {}
bot.jobs.events:work_for: {call: '(event, delivery, payload, app_id)'}
bot.jobs.logs:JsonFormatter:
  call: (secrets)
  methods: {format: '(self, record)'}
bot.jobs.logs:log_context: {call: (**fields)}
bot.jobs.retries:retry_delay: {call: '(error, attempts, most_attempts)'}
bot.jobs.work:RerunSuite:
  call: (repo, head_sha, key, numbers=...)
  attributes: [head_sha, key, numbers, repo]
bot.jobs.work:Rescan:
  call: (since)
  attributes: [since]
bot.jobs.work:UnknownWork: {}
bot.jobs.work:Work: {}
bot.jobs.work:decode: {call: (text)}
bot.jobs.work:encode: {call: (work)}
bot.jobs.work:merge: {call: (works)}
bot.llm.endpoint:ModelEndpoint:
  call: (url, name, key=..., timeout=...)
  attributes: [key, name, timeout, url]
  methods: {complete: 'async (self, messages)', from_environment: ()}
bot.llm.endpoint:ModelError: {}
bot.model.earlier:EarlierNote:
  call: (text, pr=..., ids=..., author=..., releases=..., kind=..., sigs=..., action_required=...)
  attributes: [action_required, author, ids, kind, pr, release, releases, sigs, text]
bot.model.errors:UserError: {}
bot.model.ledger:Change:
  call: (key, by, before, after, refusals=...)
  attributes: [after, before, by, key, refusals]
bot.model.ledger:Ignored:
  call: (rule, by, by_writer)
  attributes: [by, by_writer, rule]
bot.model.ledger:Record:
  call: (note=..., shown=..., ignored=..., changes=..., has_review=..., labels_paused=...)
  attributes: [changes, has_review, ignored, labels_paused, note, shown]
bot.model.ledger:Shown:
  call: (draft, basis=..., asked_for=...)
  attributes: [asked_for, basis, draft]
bot.model.limits:BODY_BYTES: {}
bot.model.limits:CHANGELOG_BYTES: {}
bot.model.limits:CONFIG_BYTES: {}
bot.model.limits:GITHUB_COMMITS: {}
bot.model.limits:GITHUB_FILES: {}
bot.model.limits:WEBHOOK_BYTES: {}
bot.model.present:Present:
  call: (check_id=..., check=..., comments=..., reviews=..., inline=...)
  attributes: [check, check_id, comments, inline, reviews]
bot.model.pull:ChangedFile:
  call: (filename, status=..., patch=...)
  attributes: [filename, patch, status]
bot.model.pull:Pull:
  call: (body=..., number=..., title=..., labels=..., author=..., base=..., files=..., commits=..., author_id=..., head_sha=..., url=..., updated_at=..., draft=..., closed=..., merged=..., cut_short=...)
  attributes: [author, author_id, base, body, closed, commits, cut_short, draft, files, head_sha, labels, merged, number, title, updated_at, url]
  methods: {has_label: '(self, name)'}
bot.model.pull:PullRef:
  call: (repo, number)
  attributes: [number, repo]
bot.model.pull:Repo:
  call: (owner, name, id=...)
  attributes: [id, name, owner]
bot.model.pull:User:
  call: (login, id)
  attributes: [id, login]
bot.model.tasks:Button:
  call: (pull, key, sender, identifier, check_text)
  attributes: [check_text, identifier, key, pull, sender]
bot.model.tasks:Comment:
  call: (pull, comment_id, sender, text, seen_body)
  attributes: [comment_id, pull, seen_body, sender, text]
bot.model.tasks:Forget:
  call: (repo_ids=..., last_held=...)
  attributes: [last_held, repo_ids]
bot.model.tasks:MergeGroup:
  call: (repo, head_sha)
  attributes: [head_sha, repo]
bot.model.tasks:Refresh:
  call: (pull, updated_at=..., head_sha=...)
  attributes: [head_sha, pull, updated_at]
bot.model.tasks:Rerun:
  call: (pull, key)
  attributes: [key, pull]
bot.model.tasks:SyncHistory:
  call: (repo)
  attributes: [repo]
bot.model.verdict:Draft:
  call: (text, reason=..., type=..., by_model=...)
  attributes: [by_model, reason, text, type]
bot.model.verdict:NONE: {}
bot.model.verdict:Parent:
  call: (number, status, note=..., author=...)
  attributes: [author, note, number, status]
bot.model.verdict:Severity:
  members: {ERROR: error, WARNING: warning, SUGGESTION: suggestion}
bot.model.verdict:Status:
  members: {NOTE: note, ACTION_REQUIRED: action-required, NONE: none, MISSING: missing}
bot.notes.backports:parent_numbers: {call: (pull)}
bot.notes.block:Defect:
  members: {INVISIBLE: An invisible character stands on the fence line, TEXT_BEFORE: The fence does not start its line, TEXT_AFTER: The note is on the fence line, INFO: The word after the fence is not the one that marks a release note, FENCE: The fence is not three backticks, UNCLOSED: The block has no closing fence on a line of its own, INNER_FENCE: A code block inside the note ends the note early,
    UNDER_HTML: The fence needs a blank line between it and the HTML above, INDENTED: 'The fence is indented, which makes it a code sample'}
bot.notes.english.grammar:CHANGE_VERBS: {}
bot.notes.english.grammar:opening_verb: {call: (text)}
bot.notes.english.verbs:inflect: {call: '(word, form)'}
bot.notes.markup:fenced: {call: '(text, info=...)'}
bot.notes.markup:sentence: {call: '(message, longest=...)'}
bot.notes.note:Note:
  call: (text, type=...)
  attributes: [code, is_english, opening, own_words, prefix, prose, quotations, sentence, source, start, text, type, verb, words]
bot.notes.prose:BLOCK: {}
bot.notes.prose:LINK: {}
bot.notes.reading:read_notes: {call: '(body, dialect)'}
bot.notes.shapes:Shape:
  members: {FLAG: flag, API_VERSION: api_version, VERSION: version, NUMBER: number, CALL: call, ASSIGNMENT: assignment, CONSTANT: constant, SNAKE: snake, PATH: path, DOTTED: dotted, CAMEL: camel, PASCAL: pascal}
bot.notes.writing:Wording:
  attributes: [audience, text, type]
bot.notes.writing:render_block: {call: '(text, dialect, note_type=..., audience=...)'}
bot.notes.writing:with_notes: {call: '(reading, notes)'}
bot.patches.facts:Diff:
  call: (files, cut_short, settings)
  attributes: [facts, visible_facts]
bot.patches.facts:READ_CHARACTERS: {}
bot.patches.paths:Role:
  members: {TESTS: tests, DOCS: documentation, TOOLING: CI or tooling, INTERNAL: internal files, LOCKED: locked or vendored dependencies, MANIFEST: dependency lists, GENERATED: generated code, SHIPPED: code}
bot.patches.paths:role_of: {call: '(path, settings)'}
bot.release.accounts:account_for: {call: '(span, shared, maps)'}
bot.release.entry:Entry:
  call: (text, number=..., url=..., authors=..., type=..., kinds=..., hints=..., areas=..., sigs=..., tickets=..., action_required=..., commit=..., documentation=..., edited=...)
  attributes: [action_required, areas, authors, commit, documentation, edited, hints, kinds, number, sigs, text, tickets, type, url]
bot.release.forms:Release:
  call: (name=..., date=..., previous=...)
  attributes: [date, name, previous]
bot.release.forms:form_of: {call: (settings)}
bot.release.insertion:Changelog:
  call: (text, name)
  methods: {refuse_repeat: '(self, release)', with_release: '(self, entries, release, form)'}
bot.release.insertion:MARKER: {}
bot.release.krel:krel_json: {call: '(entries, release, form)'}
bot.release.krel:read_krel_json: {call: '(text, name)'}
bot.release.maps:read_maps: {call: (files)}
bot.release.merged:Commit:
  call: (sha, message, parents, date)
  attributes: [date, message, named_pull, parents, sha, subject]
bot.release.merged:Merged:
  call: (number, pull, sha, at)
  attributes: [at, number, pull, sha]
bot.release.merged:Range:
  call: (repo, merged, commits=..., pulls=..., end=..., ignored=...)
  attributes: [commits, end, ignored, merged, pulls, repo]
bot.release.preview:published_lines: {call: (context)}
bot.release.tickets:Ticket:
  attributes: [id, url]
bot.review:marks: {}
bot.review.case:Case:
  call: (context, review, record, published=..., takes_commands=...)
  attributes: [can_edit, can_fix, can_say_none, context, draft, drafts_none, has_news, published, record, review, takes_commands]
bot.review.inline:MOST_COMMENTS: {}
bot.review.inline:inline_actions: {call: '(case, present)'}
bot.review.marks:REVIEW: {}
bot.review.marks:of_record: {call: (record)}
bot.review.marks:read_record: {call: (check_text)}
bot.review.marks:reply: {call: (key)}
bot.review.messages:check_for: {call: (case)}
bot.review.messages:comment_text: {call: (case)}
bot.review.verdict:review: {call: (context)}
bot.rules.catalog:all_rules: {call: ()}
bot.rules.catalog:load_config: {call: '(text=..., source=..., preset=...)'}
bot.rules.catalog:severity_of: {call: '(rule, config)'}
bot.rules.context:Context:
  call: (pull, config, history=..., template=..., parents=..., ignored=..., config_problem=..., trusts_none_label=...)
  attributes: [by_dependency_bot, config, config_problem, exemption, history, ignored, inherited, is_blank, label_requiring_note, parents, pull, reading, status, template, trusts_none_label]
  methods: {options: '(self, rule, kind)'}
bot.rules.definition:Given:
  call: (config=..., title=..., labels=..., files=..., history=...)
  attributes: [config, files, history, labels, title]
bot.rules.definition:Problem:
  call: (message, at=..., fix=..., suggestion=...)
  attributes: [at, fix, fix_edits, message, offset, suggested_edits, suggestion]
bot.rules.definition:Scope:
  members: {WORDING: 1, ADVICE: 2, BODY: 3}
bot.rules.definition:rule: {call: '(name, severity, *, bad, good, **details)'}
bot.rules.engine:LONGEST_NOTE: {}
bot.rules.engine:check_note: {call: '(note, context)'}
bot.rules.engine:check_pull: {call: (context)}
bot.rules.reference:config_schema: {call: ()}
bot.rules.reference:entry: {call: (rule)}
bot.rules.reference:spelled_out: {call: (config)}
bot.service:history_store: {}
bot.service.apply:StaleRead: {}
bot.service.drafts:requested_rewording: {call: 'async (model, context, last)'}
bot.service.dry_run:dry_run: {call: '(ref, config, history, comment=..., sender=...)'}
bot.service.dry_run:read_context: {call: '(ref, config, history)'}
bot.service.environment:AppCredentials:
  call: (app_id=..., private_key=..., webhook_secret=..., api_url=...)
  attributes: [api_url, app_id, private_key, webhook_secret]
bot.service.environment:credentials_path: {call: ()}
bot.service.environment:load_credentials: {call: '(*, need_secret=...)'}
bot.service.environment:save_credentials: {call: (credentials)}
bot.service.history_files:load_history: {call: (paths)}
bot.service.history_store:Histories:
  call: (database)
  methods: {forget: 'async (self, installation, repo_ids)', get: 'async (self, repo_id)', record: 'async (self, installation, repo, pull, review)', sync: 'async (self, api, installation, repo, config)', sync_due: '(self, repo_id)'}
bot.service.model_drafts:draft_with_model: {call: 'async (endpoint, context, builtin)'}
bot.service.model_drafts:rewrite_with_model: {call: 'async (endpoint, context)'}
bot.service.registration:Application:
  call: (name, webhook_url, api_url, organization, public)
  attributes: [api_url, form_url, name, needs_forwarder, organization, public, web_url, webhook_url]
  methods: {checked: '(url, name, organization, github, public)', manifest: '(self, redirect_url)'}
bot.settings.config:Config:
  call: (*, preset=..., feedback=..., labels=..., require_note_for=..., exempt=..., dependency_bots=..., commands=..., dialect=..., style=..., rules=..., history=..., drafting=..., changelog=...)
  bases: ['bot.settings.section:Section']
  attributes: [changelog, commands, dependency_bots, dialect, drafting, exempt, feedback, history, labels, preset, require_note_for, rules, style]
bot.settings.config:RuleSetting:
  call: (*, severity=..., **extra_data)
  bases: ['bot.settings.section:Section']
  attributes: [severity]
bot.settings.dialect:Dialect:
  call: (*, form=..., markers=..., types=..., audiences=..., default_type=..., none_type=..., note_per_line=..., empty=..., none=...)
  bases: ['bot.settings.section:Section']
  attributes: [audiences, default_type, empty, form, markers, none, none_type, note_per_line, typed_fence, types]
  methods: {marker: '(self, note_type=..., audience=...)'}
bot.settings.document:ConfigError:
  call: (source, line, problem)
  bases: ['bot.model.errors:UserError']
bot.settings.drafting:DraftingSettings:
  call: (*, model=..., internal_paths=..., shipped_paths=...)
  bases: ['bot.settings.section:Section']
  attributes: [internal_paths, model, shipped_paths]
bot.settings.manifest:EVENT_REASONS: {}
bot.settings.manifest:PERMISSION_REASONS: {}
bot.settings.manifest:app_manifest: {call: ()}
bot.settings.release:ChangelogSettings:
  call: (*, form=..., sections=..., kind_labels=..., area_labels=..., sig_labels=...)
  bases: ['bot.settings.section:Section']
  attributes: [area_labels, form, kind_labels, sections, sig_labels]
bot.settings.section:Section: {call: ()}
bot.settings.shipped:DATA: {}
bot.settings.shipped:preset_names: {call: ()}
bot.settings.shipped:preset_text: {call: (name)}
bot.store:budgets: {}
bot.store:jobs: {}
bot.store:workers: {}
bot.store.budgets:pause: {call: '(connection, installation, seconds, now, *, growing)'}
bot.store.budgets:spend: {call: '(connection, installation, limits, now)'}
bot.store.budgets:wait: {call: '(connection, installation, limits, now)'}
bot.store.database:metadata: {}
bot.store.database:open_database: {call: (url)}
bot.store.database:parse_url: {call: (url)}
bot.store.jobs:Backlog:
  call: (waiting, oldest_seconds, overdue_seconds)
  attributes: [oldest_seconds, overdue_seconds, waiting]
bot.store.jobs:NewJob:
  call: (receipt, delivery, installation, lane, topic, task, created_at, due_at)
  attributes: [created_at, delivery, due_at, installation, lane, receipt, task, topic]
bot.store.jobs:add: {call: '(connection, job)'}
bot.store.jobs:backlog: {call: '(connection, now)'}
bot.store.jobs:claim_next: {call: '(connection, lane, now)'}
bot.store.jobs:finish: {call: '(connection, claim, state)'}
bot.store.jobs:is_held: {call: '(connection, claim)'}
bot.store.jobs:overdue_lanes: {call: '(connection, before)'}
bot.store.jobs:postpone: {call: '(connection, claim, due_at, attempts)'}
bot.store.jobs:prune: {call: '(connection, before, most)'}
bot.store.notes:NoteStore:
  call: (database)
  methods: {backfill: '(self, repo_id, imported)', count: '(self, repo_id)', drop: '(self, repo_id, names)', enrol: '(self, installation, repo_id)', forget: '(self, installation, repo_ids)', load: '(self, repo_id)', mark_synced: '(self, repo_id, now)', put: '(self, repo_id, name, version, source, *, keep_date=...)', stamp: '(self, repo_id)', versions: '(self, repo_id, prefix)'}
bot.store.pools:open_pool: {call: '(url, size, *, durable)'}
bot.store.workers:workers: {}
bot.web.setup:SetupPages: {call: (application)}
