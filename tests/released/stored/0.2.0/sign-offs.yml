description:
  files:
    .github/relnote.yml: |
      sign_off: {required: always}
  pull:
    body: |-
      Why.

      ```release-note
      Fixed a crash in the cache.
      ```
  ledger: '{"record":{"note":"f58210cbea51aa15","sign_off":{"by":"maintainer","note":"f58210cbea51aa15"}},"handled":["comment:1010"],"updated_at":"2024-04-05T06:18:41Z","note_since":"2024-04-05T06:18:40Z","changed_by":"comment:1010"}'
  mark: <!-- relnote:record:1 eyJub3RlIjoiZjU4MjEwY2JlYTUxYWExNSIsInNpZ25fb2ZmIjp7ImJ5IjoibWFpbnRhaW5lciIsIm5vdGUiOiJmNTgyMTBjYmVhNTFhYTE1In19 -->
description with CRLF, a comment and paragraphs:
  files:
    .github/relnote.yml: |
      preset: kubernetes
      sign_off: {required: always}
  pull:
    body: "```release-note\r\n<!-- Say what changed. -->\r\nACTION REQUIRED: Fixed a crash in the cache.\r\n\r\nRun `widgets naïve` once. Fixes #4\r\n```"
  ledger: '{"record":{"note":"c6553a3d0f39d82d","sign_off":{"by":"maintainer","note":"c6553a3d0f39d82d"}},"handled":["comment:1025"],"label_rounds":{"state":"c6553a3d0f39d82d f0822650cf8591b8d219a78906cd4350a4a0e99e","count":1,"since":1712297922.1571245},"updated_at":"2024-04-05T06:18:44Z","note_since":"2024-04-05T06:18:41Z","changed_by":"comment:1025"}'
  mark: <!-- relnote:record:1 eyJub3RlIjoiYzY1NTNhM2QwZjM5ZDgyZCIsInNpZ25fb2ZmIjp7ImJ5IjoibWFpbnRhaW5lciIsIm5vdGUiOiJjNjU1M2EzZDBmMzlkODJkIn19 -->
description with a footer and a second block:
  files:
    .github/relnote.yml: |
      sign_off: {required: always}
  pull:
    body: |-
      ```release-note
      fix(cache)!: Fixed a crash in the cache.

      BREAKING CHANGE: Empty it first.
      ```

      ```release-note
      Added a theme.
      ```
  ledger: '{"record":{"note":"f4354cb6a97cfccf","sign_off":{"by":"maintainer","note":"f4354cb6a97cfccf"}},"handled":["comment:1040"],"updated_at":"2024-04-05T06:18:44Z","note_since":"2024-04-05T06:18:42Z","changed_by":"comment:1040"}'
  mark: <!-- relnote:record:1 eyJub3RlIjoiZjQzNTRjYjZhOTdjZmNjZiIsInNpZ25fb2ZmIjp7ImJ5IjoibWFpbnRhaW5lciIsIm5vdGUiOiJmNDM1NGNiNmE5N2NmY2NmIn19 -->
gardener:
  files:
    .github/relnote.yml: |
      preset: gardener
      sign_off: {required: always}
  pull:
    body: |-
      ```bugfix operator
      Fixed a crash in the cache.
      ```
      ```breaking user github.com/acme/parts #4 @contributor
      Removed the `--old` flag.
      ```
  ledger: '{"record":{"note":"4f590763a2ed9eee","sign_off":{"by":"maintainer","note":"4f590763a2ed9eee"}},"handled":["comment:1053"],"updated_at":"2024-04-05T06:18:44Z","note_since":"2024-04-05T06:18:43Z","changed_by":"comment:1053"}'
  mark: <!-- relnote:record:1 eyJub3RlIjoiNGY1OTA3NjNhMmVkOWVlZSIsInNpZ25fb2ZmIjp7ImJ5IjoibWFpbnRhaW5lciIsIm5vdGUiOiI0ZjU5MDc2M2EyZWQ5ZWVlIn19 -->
prometheus:
  files:
    .github/relnote.yml: |
      preset: prometheus
      sign_off: {required: always}
  pull:
    body: |-
      ```release-notes
      [BUGFIX] TSDB: Fixed a crash in the cache.
      [FEATURE] UI: Add a theme.
      ```
  ledger: '{"record":{"note":"361301df84976dfb","sign_off":{"by":"maintainer","note":"361301df84976dfb"}},"handled":["comment:1067"],"updated_at":"2024-04-05T06:18:45Z","note_since":"2024-04-05T06:18:43Z","changed_by":"comment:1067"}'
  mark: <!-- relnote:record:1 eyJub3RlIjoiMzYxMzAxZGY4NDk3NmRmYiIsInNpZ25fb2ZmIjp7ImJ5IjoibWFpbnRhaW5lciIsIm5vdGUiOiIzNjEzMDFkZjg0OTc2ZGZiIn19 -->
electron:
  files:
    .github/relnote.yml: |
      preset: electron
      sign_off: {required: always}
  pull:
    body: |
      Why.

      Notes: Fixed a crash in the cache.
  ledger: '{"record":{"note":"f58210cbea51aa15","sign_off":{"by":"maintainer","note":"f58210cbea51aa15"}},"handled":["comment:1080"],"updated_at":"2024-04-05T06:18:45Z","note_since":"2024-04-05T06:18:44Z","changed_by":"comment:1080"}'
  mark: <!-- relnote:record:1 eyJub3RlIjoiZjU4MjEwY2JlYTUxYWExNSIsInNpZ25fb2ZmIjp7ImJ5IjoibWFpbnRhaW5lciIsIm5vdGUiOiJmNTgyMTBjYmVhNTFhYTE1In19 -->
title:
  files:
    .github/relnote.yml: |
      notes: {origins: [title]}
      sign_off: {required: always}
  pull:
    title: Fixed a crash in the cache
  ledger: '{"record":{"note":"bf8c97ca64ab939e","sign_off":{"by":"maintainer","note":"bf8c97ca64ab939e"}},"handled":["comment:1092"],"updated_at":"2024-04-05T06:18:45Z","note_since":"2024-04-05T06:18:44Z","changed_by":"comment:1092"}'
  mark: <!-- relnote:record:1 eyJub3RlIjoiYmY4Yzk3Y2E2NGFiOTM5ZSIsInNpZ25fb2ZmIjp7ImJ5IjoibWFpbnRhaW5lciIsIm5vdGUiOiJiZjhjOTdjYTY0YWI5MzllIn19 -->
conventional title:
  files:
    .github/relnote.yml: |
      notes: {origins: [title]}
      sign_off: {required: always}
  pull:
    title: 'fix(cache)!: stop a crash (#4)'
    body: |
      Fixes #4

      BREAKING CHANGE: Empty the store first.
  ledger: '{"record":{"note":"133fd35094a5d516","shown":{"draft":{"text":"ACTION REQUIRED: cache: Stopped a crash. Empty the store first. Review this breaking change before upgrading.","reason":"Drafted from the title."}},"sign_off":{"by":"maintainer","note":"133fd35094a5d516"}},"handled":["comment:1104"],"updated_at":"2024-04-05T06:18:46Z","note_since":"2024-04-05T06:18:45Z","changed_by":"comment:1104"}'
  mark: <!-- relnote:record:1 eyJub3RlIjoiMTMzZmQzNTA5NGE1ZDUxNiIsInNob3duIjp7ImRyYWZ0Ijp7InRleHQiOiJBQ1RJT04gUkVRVUlSRUQ6IGNhY2hlOiBTdG9wcGVkIGEgY3Jhc2guIEVtcHR5IHRoZSBzdG9yZSBmaXJzdC4gUmV2aWV3IHRoaXMgYnJlYWtpbmcgY2hhbmdlIGJlZm9yZSB1cGdyYWRpbmcuIiwicmVhc29uIjoiRHJhZnRlZCBmcm9tIHRoZSB0aXRsZS4ifX0sInNpZ25fb2ZmIjp7ImJ5IjoibWFpbnRhaW5lciIsIm5vdGUiOiIxMzNmZDM1MDk0YTVkNTE2In19 -->
changeset:
  files:
    .github/relnote.yml: |
      preset: changesets
      sign_off: {required: always}
    .changeset/config.json: '{}'
    package.json: '{"name": "@acme/core", "version": "1.0.0"}'
  pull:
    contents:
      .changeset/calm.md: |
        ---
        '@acme/core': patch
        ---

        Fixed a crash in the cache.
  ledger: '{"record":{"note":"245c295b7f26a640","sign_off":{"by":"maintainer","note":"245c295b7f26a640"}},"handled":["comment:1116"],"updated_at":"2024-04-05T06:18:46Z","note_since":"2024-04-05T06:18:45Z","changed_by":"comment:1116"}'
  mark: <!-- relnote:record:1 eyJub3RlIjoiMjQ1YzI5NWI3ZjI2YTY0MCIsInNpZ25fb2ZmIjp7ImJ5IjoibWFpbnRhaW5lciIsIm5vdGUiOiIyNDVjMjk1YjdmMjZhNjQwIn19 -->
changeset with fields:
  files:
    .github/relnote.yml: |
      preset: changesets
      sign_off: {required: always}
    .changeset/config.json: '{"changelog": "@changesets/cli/changelog"}'
    package.json: '{"name": "top", "private": true, "workspaces": ["packages/*"]}'
    packages/core/package.json: '{"name": "@acme/core", "version": "1.0.0"}'
    packages/ui/package.json: '{"name": "@acme/ui", "version": "1.0.0"}'
  pull:
    contents:
      .changeset/calm.md: |
        ---
        '@acme/core': major
        '@acme/ui': patch
        ---

        pr: #4
        author: @contributor
        Fixed a crash in the cache.

        Empty it first.
  ledger: '{"record":{"note":"3479215d26d45550","sign_off":{"by":"maintainer","note":"3479215d26d45550"}},"handled":["comment:1132"],"updated_at":"2024-04-05T06:18:47Z","note_since":"2024-04-05T06:18:45Z","changed_by":"comment:1132"}'
  mark: <!-- relnote:record:1 eyJub3RlIjoiMzQ3OTIxNWQyNmQ0NTU1MCIsInNpZ25fb2ZmIjp7ImJ5IjoibWFpbnRhaW5lciIsIm5vdGUiOiIzNDc5MjE1ZDI2ZDQ1NTUwIn19 -->
chloggen:
  files:
    .github/relnote.yml: |
      preset: chloggen
      sign_off: {required: always}
    .chloggen/config.yaml: 'components: [packages/core, packages/ui]'
  pull:
    contents:
      .chloggen/calm.yaml: |
        # A comment.
        change_type: bug_fix
        component: packages/core
        note: Fixed a crash in the cache.
        issues: [12]
  ledger: '{"record":{"note":"707b925d749e4e04","sign_off":{"by":"maintainer","note":"707b925d749e4e04"}},"handled":["comment:1145"],"updated_at":"2024-04-05T06:18:47Z","note_since":"2024-04-05T06:18:46Z","changed_by":"comment:1145"}'
  mark: <!-- relnote:record:1 eyJub3RlIjoiNzA3YjkyNWQ3NDllNGUwNCIsInNpZ25fb2ZmIjp7ImJ5IjoibWFpbnRhaW5lciIsIm5vdGUiOiI3MDdiOTI1ZDc0OWU0ZTA0In19 -->
chloggen with subtext:
  files:
    .github/relnote.yml: |
      preset: chloggen
      sign_off: {required: always}
    .chloggen/config.yaml: 'components: [packages/core, packages/ui]'
  pull:
    contents:
      .chloggen/calm.yaml: |
        # A comment.
        change_type: breaking
        component: packages/core
        note: "Fixed a crash in the cache. See \"Limits\"."
        issues: [12]
        subtext: |
          Empty it first.
          Then restart.
        change_logs: [api]
  ledger: '{"record":{"note":"b7ae831b8bf076b9","sign_off":{"by":"maintainer","note":"b7ae831b8bf076b9"}},"handled":["comment:1157"],"updated_at":"2024-04-05T06:18:47Z","note_since":"2024-04-05T06:18:46Z","changed_by":"comment:1157"}'
  mark: <!-- relnote:record:1 eyJub3RlIjoiYjdhZTgzMWI4YmYwNzZiOSIsInNpZ25fb2ZmIjp7ImJ5IjoibWFpbnRhaW5lciIsIm5vdGUiOiJiN2FlODMxYjhiZjA3NmI5In19 -->
chloggen with a folded note:
  files:
    .github/relnote.yml: |
      preset: chloggen
      sign_off: {required: always}
    .chloggen/config.yaml: 'components: [packages/core, packages/ui]'
  pull:
    contents:
      .chloggen/calm.yaml: |
        # A comment.
        change_type: bug_fix
        component: packages/core
        note: >-
          Fixed a crash in the cache.
          It was rare.
        issues: [12]
  ledger: '{"record":{"note":"0c35efbb7d1063cb","sign_off":{"by":"maintainer","note":"0c35efbb7d1063cb"}},"handled":["comment:1169"],"updated_at":"2024-04-05T06:18:47Z","note_since":"2024-04-05T06:18:46Z","changed_by":"comment:1169"}'
  mark: <!-- relnote:record:1 eyJub3RlIjoiMGMzNWVmYmI3ZDEwNjNjYiIsInNpZ25fb2ZmIjp7ImJ5IjoibWFpbnRhaW5lciIsIm5vdGUiOiIwYzM1ZWZiYjdkMTA2M2NiIn19 -->
towncrier:
  files:
    .github/relnote.yml: |
      preset: towncrier
      sign_off: {required: always}
    towncrier.toml: |
      [tool.towncrier]
      name = "widgets"
      directory = "news"
  pull:
    contents:
      news/1.bugfix.rst: |
        Fixed a crash in the cache.
  ledger: '{"record":{"note":"989e2df0c4501864","sign_off":{"by":"maintainer","note":"989e2df0c4501864"}},"handled":["comment:1181"],"updated_at":"2024-04-05T06:18:47Z","note_since":"2024-04-05T06:18:46Z","changed_by":"comment:1181"}'
  mark: <!-- relnote:record:1 eyJub3RlIjoiOTg5ZTJkZjBjNDUwMTg2NCIsInNpZ25fb2ZmIjp7ImJ5IjoibWFpbnRhaW5lciIsIm5vdGUiOiI5ODllMmRmMGM0NTAxODY0In19 -->
towncrier with two files:
  files:
    .github/relnote.yml: |
      preset: towncrier
      sign_off: {required: always}
    towncrier.toml: |
      [tool.towncrier]
      name = "widgets"
      directory = "news"
  pull:
    contents:
      news/1.removal.rst: |
        Removed ``--old``.

        Use :option:`--new` -- by :user:`contributor`.
      news/+calm.bugfix.md: |
        Fixed a crash in the cache.
  ledger: '{"record":{"note":"61cc56f1ea813fd3","sign_off":{"by":"maintainer","note":"61cc56f1ea813fd3"}},"handled":["comment:1193"],"updated_at":"2024-04-05T06:18:48Z","note_since":"2024-04-05T06:18:47Z","changed_by":"comment:1193"}'
  mark: <!-- relnote:record:1 eyJub3RlIjoiNjFjYzU2ZjFlYTgxM2ZkMyIsInNpZ25fb2ZmIjp7ImJ5IjoibWFpbnRhaW5lciIsIm5vdGUiOiI2MWNjNTZmMWVhODEzZmQzIn19 -->
go-changelog:
  files:
    .github/relnote.yml: |
      preset: go-changelog
      sign_off: {required: always}
    .changelog/changelog.tmpl: '{{ .NotesByType.bug }} {{ index .NotesByType "new-feature" }}'
  pull:
    contents:
      .changelog/1.txt: |
        ```release-note:bug
        core: Fixed a crash in the cache.
        ```

        ```release-note:new-feature
        Added a theme.
        ```
  ledger: '{"record":{"note":"3b1a5657e85cabae","sign_off":{"by":"maintainer","note":"3b1a5657e85cabae"}},"handled":["comment:1205"],"updated_at":"2024-04-05T06:18:48Z","note_since":"2024-04-05T06:18:47Z","changed_by":"comment:1205"}'
  mark: <!-- relnote:record:1 eyJub3RlIjoiM2IxYTU2NTdlODVjYWJhZSIsInNpZ25fb2ZmIjp7ImJ5IjoibWFpbnRhaW5lciIsIm5vdGUiOiIzYjFhNTY1N2U4NWNhYmFlIn19 -->
plain file:
  files:
    .github/relnote.yml: |
      notes: {origins: [files], file_name: '{number}-{author}-{type}.md', types: [small, major]}
      sign_off: {required: always}
  pull:
    contents:
      changelogs/unreleased/1-contributor-small.md: |
        Fixed a crash in the cache.
  ledger: '{"record":{"note":"f57d98e1ef9b9139","sign_off":{"by":"maintainer","note":"f57d98e1ef9b9139"}},"handled":["comment:1217"],"updated_at":"2024-04-05T06:18:48Z","note_since":"2024-04-05T06:18:47Z","changed_by":"comment:1217"}'
  mark: <!-- relnote:record:1 eyJub3RlIjoiZjU3ZDk4ZTFlZjliOTEzOSIsInNpZ25fb2ZmIjp7ImJ5IjoibWFpbnRhaW5lciIsIm5vdGUiOiJmNTdkOThlMWVmOWI5MTM5In19 -->
file and description:
  files:
    .github/relnote.yml: |
      preset: go-changelog
      notes: {origins: [files, description]}
      sign_off: {required: always}
  pull:
    body: |-
      ```release-note
      Added a theme.
      ```
    contents:
      .changelog/1.txt: |-
        ```release-note:bug
        Fixed a crash in the cache.
        ```
  ledger: '{"record":{"note":"1fbbea86a61f979b","sign_off":{"by":"maintainer","note":"1fbbea86a61f979b"}},"handled":["comment:1229"],"updated_at":"2024-04-05T06:18:49Z","note_since":"2024-04-05T06:18:48Z","changed_by":"comment:1229"}'
  mark: <!-- relnote:record:1 eyJub3RlIjoiMWZiYmVhODZhNjFmOTc5YiIsInNpZ25fb2ZmIjp7ImJ5IjoibWFpbnRhaW5lciIsIm5vdGUiOiIxZmJiZWE4NmE2MWY5NzliIn19 -->
changelog entry:
  files:
    .github/relnote.yml: |
      notes: {origins: [changelog]}
      sign_off: {required: always}
    CHANGELOG.md: |
      # Changelog

      ## Unreleased

      ### Fixed

      - Fixed a hang. (#7)

      ## 1.1.0 - 2024-03-01

      - Added a dark theme. (#5)
  pull:
    contents:
      CHANGELOG.md: |
        # Changelog

        ## Unreleased

        ### Fixed

        - Fixed a hang. (#7)
        - Fixed a crash in the cache. (#1)

        ## 1.1.0 - 2024-03-01

        - Added a dark theme. (#5)
  ledger: '{"record":{"note":"bc7b7a1ea1f64638","sign_off":{"by":"maintainer","note":"bc7b7a1ea1f64638"}},"handled":["comment:1241"],"updated_at":"2024-04-05T06:18:49Z","note_since":"2024-04-05T06:18:48Z","changed_by":"comment:1241"}'
  mark: <!-- relnote:record:1 eyJub3RlIjoiYmM3YjdhMWVhMWY2NDYzOCIsInNpZ25fb2ZmIjp7ImJ5IjoibWFpbnRhaW5lciIsIm5vdGUiOiJiYzdiN2ExZWExZjY0NjM4In19 -->
changelog entries with links and tags:
  files:
    .github/relnote.yml: |
      notes: {origins: [changelog]}
      sign_off: {required: always}
    CHANGELOG.md: |
      # Changelog

      ## Unreleased

      ### Fixed

      - Fixed a hang. (#7)

      ## 1.1.0 - 2024-03-01

      - Added a dark theme. (#5)
  pull:
    contents:
      CHANGELOG.md: |
        # Changelog

        ## Unreleased

        ### Fixed

        - Fixed a hang. (#7)
        - [#1](https://github.example/acme/widgets/pull/1) **cache:** Fixed a crash in the cache.
          It was rare.
          - Empty it first.
        * [BUGFIX] ui: Fixed a theme by @contributor in #1

        ## 1.1.0 - 2024-03-01

        - Added a dark theme. (#5)
  ledger: '{"record":{"note":"a19d770314079e0b","sign_off":{"by":"maintainer","note":"a19d770314079e0b"}},"handled":["comment:1253"],"updated_at":"2024-04-05T06:18:49Z","note_since":"2024-04-05T06:18:48Z","changed_by":"comment:1253"}'
  mark: <!-- relnote:record:1 eyJub3RlIjoiYTE5ZDc3MDMxNDA3OWUwYiIsInNpZ25fb2ZmIjp7ImJ5IjoibWFpbnRhaW5lciIsIm5vdGUiOiJhMTlkNzcwMzE0MDc5ZTBiIn19 -->
