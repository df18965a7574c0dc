description:
  files:
    README.md: |
      Widgets
    .github/relnote.yml: |
      # relnote's config. `relnote config show` prints every setting, and the style that your notes keep.

      # No template has a block or line for a note.
      preset: default
  pull:
    body: |-
      ```release-note
      Fixed a crash in the cache.
      ```
template with a preset:
  files:
    .github/pull_request_template.md: |-
      ```other operator

      ```
    .github/relnote.yml: |
      # relnote's config. `relnote config show` prints every setting, and the style that your notes keep.

      # The template has a "TYPE AUDIENCE" block.
      preset: gardener
  pull:
    body: |-
      ```bugfix user
      Fixed a crash in the cache.
      ```
template with its own fence:
  files:
    .github/pull_request_template.md: |-
      Write the note in the past tense.

      ```changelog

      ```
    .github/relnote.yml: |
      # relnote's config. `relnote config show` prints every setting, and the style that your notes keep.

      # The template has a "changelog" block.
      preset: default

      dialect:
        markers: [changelog]
  pull:
    body: |-
      ```changelog
      Fixed a crash in the cache.
      ```
title:
  files:
    .github/relnote.yml: |
      # relnote's config. `relnote config show` prints every setting, and the style that your notes keep.

      # No template has a block or line for a note.
      preset: default

      notes:
        origins: [title, description]

      changelog:
        path: "CHANGELOG.md"
        heading: "## {version}"
        section: ""
        entry: "- {text} (#{number})"
  pull:
    title: Fixed a crash in the cache.
changelog:
  files:
    CHANGELOG.md: |
      # Changelog

      ## Unreleased

      - Fixed a hang. (#7)

      ## 1.1.0 - 2024-03-01

      - Added a dark theme. (#5)
    .github/relnote.yml: |
      # relnote's config. `relnote config show` prints every setting, and the style that your notes keep.

      # No template has a block or line for a note.
      preset: default

      notes:
        origins: [changelog, description]
        changelogs: [CHANGELOG.md]

      changelog:
        path: "CHANGELOG.md"
        heading: "## {version} - {date}"
        section: ""
        entry: "- {text}. (#{number})"
  pull:
    contents:
      CHANGELOG.md: |
        # Changelog

        ## Unreleased

        - Fixed a hang. (#7)
        - Fixed a crash in the cache.

        ## 1.1.0 - 2024-03-01

        - Added a dark theme. (#5)
towncrier with exempt paths:
  files:
    towncrier.toml: |
      [tool.towncrier]
      name = "widgets"
      directory = "news"
    .github/relnote.yml: |
      # relnote's config. `relnote config show` prints every setting, and the style that your notes keep.

      # The repository has that tool's files.
      preset: towncrier

      exempt:
        # 14 of the latest 29 changes touched only these, and none of them had a note.
        paths: [.github/*]
  pull:
    contents:
      news/1.bugfix.rst: Fixed a crash in the cache.
towncrier in packages:
  files:
    a/towncrier.toml: |
      [tool.towncrier]
      name = "widgets"
      directory = "news"
    b/towncrier.toml: |
      [tool.towncrier]
      name = "widgets"
      directory = "news"
    b/news/4.bugfix: Fixed a hang.
    .github/relnote.yml: |
      # relnote's config. `relnote config show` prints every setting, and the style that your notes keep.

      # The repository has that tool's files.
      preset: towncrier

      notes:
        roots: [a, b]
        file_name: '{number}.{type}'
  pull:
    contents:
      b/news/1.bugfix: Fixed a crash in the cache.
changesets:
  files:
    .changeset/config.json: '{}'
    package.json: '{"name": "@acme/core", "version": "1.0.0"}'
    .github/relnote.yml: |
      # relnote's config. `relnote config show` prints every setting, and the style that your notes keep.

      # The repository has that tool's files.
      preset: changesets
  pull:
    contents:
      .changeset/calm.md: |
        ---
        '@acme/core': patch
        ---

        Fixed a crash in the cache.
changesets beside a template:
  files:
    .changeset/config.json: '{}'
    package.json: '{"name": "@acme/core", "version": "1.0.0"}'
    .github/pull_request_template.md: |-
      ```release-note

      ```
    .github/relnote.yml: |
      # relnote's config. `relnote config show` prints every setting, and the style that your notes keep.

      # The template has a "release-note" block.
      preset: default

      notes:
        origins: [files, description]
        tool: changesets
  pull:
    contents:
      .changeset/calm.md: |
        ---
        '@acme/core': patch
        ---

        Fixed a crash in the cache.
chloggen:
  files:
    .chloggen/config.yaml: 'components: [packages/core, packages/ui]'
    .github/relnote.yml: |
      # relnote's config. `relnote config show` prints every setting, and the style that your notes keep.

      # The repository has that tool's files.
      preset: chloggen
  pull:
    contents:
      .chloggen/calm.yaml: |
        # A comment.
        change_type: bug_fix
        component: packages/core
        note: Fixed a crash in the cache.
        issues: [12]
go-changelog:
  files:
    .changelog/4.txt: |-
      ```release-note:bug
      Fixed a hang.
      ```
    .github/relnote.yml: |
      # relnote's config. `relnote config show` prints every setting, and the style that your notes keep.

      # The repository has that tool's files.
      preset: go-changelog
  pull:
    contents:
      .changelog/1.txt: |-
        ```release-note:bug
        Fixed a crash in the cache.
        ```
plain files:
  files:
    .github/relnote.yml: |
      # relnote's config. `relnote config show` prints every setting, and the style that your notes keep.

      # No template has a block or line for a note.
      preset: default

      notes:
        origins: [files, description]
        folders: [changes]
        file_name: '{number}-{author}-{type}.md'
        types: [small]
  pull:
    contents:
      changes/1-contributor-small.md: Fixed a crash in the cache.
reno:
  files:
    releasenotes/notes/hang-0123456789abcdef.yaml: |
      fixes: [Fixed a hang.]
    .github/relnote.yml: |
      # relnote's config. `relnote config show` prints every setting, and the style that your notes keep.

      # No template has a block or line for a note.
      preset: default
  pull:
    body: |-
      ```release-note
      Fixed a crash in the cache.
      ```
