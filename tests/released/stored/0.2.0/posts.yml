comment:
  files:
    .github/relnote.yml: |
      style: {tense: past, capital: upper, final_period: require}
  pull:
    body: |-
      ```release-note
      Fixed a crash in teh cache.
      ```
  mark: <!-- relnote:record:1 eyJub3RlIjoiYmQ0YmQ3YjY1ZmVkMGJmMCJ9 -->
  comments:
  - id: 1010
    author: relnote[bot]
    body: |-
      <!-- relnote:review -->
      **The release note is accepted, with 1 suggestion.**

      Corrected:

      ```release-note
      Fixed a crash in the cache.
      ```

      To use it, the author or a maintainer can comment `/release-note fix`.

      - Write `the` for `teh`. <sub>misspelling</sub>

      <details><summary>About this review</summary>

      The release note is what users will read about this change in the changelog. Nothing here blocks merging. If a rule is wrong here, `/release-note ignore RULE` silences it. `/release-note help` lists the commands.

      </details>
review:
  files:
    .github/relnote.yml: |
      style: {tense: past, capital: upper, final_period: require}
      feedback: review
  pull:
    body: |-
      ```release-note
      Fixed a crash in teh cache.
      ```
  mark: <!-- relnote:record:1 eyJub3RlIjoiYmQ0YmQ3YjY1ZmVkMGJmMCIsImhhc19yZXZpZXciOnRydWV9 -->
  reviews:
  - id: 1020
    author: relnote[bot]
    body: |-
      <!-- relnote:review -->
      **The release note is accepted, with 1 suggestion.**

      Corrected:

      ```release-note
      Fixed a crash in the cache.
      ```

      To use it, the author or a maintainer can comment `/release-note fix`.

      - Write `the` for `teh`. <sub>misspelling</sub>

      <details><summary>About this review</summary>

      The release note is what users will read about this change in the changelog. Nothing here blocks merging. If a rule is wrong here, `/release-note ignore RULE` silences it. `/release-note help` lists the commands.

      </details>
    state: COMMENTED
draft:
  files:
    .github/relnote.yml: |
      style: {tense: past, capital: upper, final_period: require}
  pull:
    title: Add a dark theme
    contents:
      theme.py: |
        DARK = True
  mark: <!-- relnote:record:1 eyJub3RlIjoiNGY1M2NkYTE4YzJiYWEwYyIsInNob3duIjp7ImRyYWZ0Ijp7InRleHQiOiJBZGRlZCBhIGRhcmsgdGhlbWUuIiwicmVhc29uIjoiRHJhZnRlZCBmcm9tIHRoZSB0aXRsZS4ifX19 -->
  comments:
  - id: 1031
    author: relnote[bot]
    body: |-
      <!-- relnote:review -->
      **This pull request needs a release note.**

      Proposed note:

      ````markdown
      ```release-note
      Added a dark theme.
      ```
      ````

      Drafted from the title. To use it, the author or a maintainer can comment `/release-note apply`.

      To give your own words, comment them like this: `/release-note-edit Fixed a crash on startup.`

      If users will see no change, comment `/release-note-none`.

      - **Required:** The description has no `release-note` block. Add one that says what changes for users, or `NONE`. <sub>missing-note</sub>

      <details><summary>About this review</summary>

      The release note is what users will read about this change in the changelog. `/release-note help` lists the commands.

      </details>
refusal:
  files:
    .github/relnote.yml: |
      style: {tense: past, capital: upper, final_period: require}
  pull:
    body: |-
      ```release-note
      Fixed a crash when the cache is empty.
      ```
  mark: <!-- relnote:record:1 eyJub3RlIjoiNWNiYmFhZWE5ZmM4OWMzZiJ9 -->
  comments:
  - id: 1042
    author: contributor
    body: /release-note fix
  - id: 1044
    author: relnote[bot]
    body: |-
      <!-- relnote:reply comment_1042 -->
      <!-- relnote:state ffc40a835d1eee2d -->

      `/release-note fix` changed nothing: there is no safe fix to make.
suggestion in a file:
  files:
    .github/relnote.yml: |
      preset: go-changelog
      style: {tense: past, capital: upper, final_period: require}
  pull:
    contents:
      .changelog/1.txt: |-
        ```release-note:bug
        Fixed a crash in teh cache.
        ```
  mark: <!-- relnote:record:1 eyJub3RlIjoiZjU2NmNhODRhMjQ0Y2Y3NyJ9 -->
  comments:
  - id: 1055
    author: relnote[bot]
    body: |-
      <!-- relnote:review -->
      **The release note is accepted, with 1 suggestion.**

      Corrected, in `.changelog/1.txt`:

      ```text
      Fixed a crash in the cache.
      ```

      To use it, commit the suggestion under [Files changed](https://github.example/acme/widgets5/pull/1/files), or [edit the file](https://github.example/acme/widgets5/edit/topic-1/.changelog/1.txt#L2) and paste it over line 2.

      <details><summary>What is corrected</summary>

      In [`.changelog/1.txt:2`](https://github.example/acme/widgets5/edit/topic-1/.changelog/1.txt#L2):

      - Write `the` for `teh`. <sub>misspelling</sub>

      </details>

      <details><summary>About this review</summary>

      The release note is what users will read about this change in the changelog. Nothing here blocks merging. If a rule is wrong here, `/release-note ignore RULE` silences it. `/release-note help` lists the commands.

      </details>
  reviews:
  - id: 1057
    author: relnote[bot]
    body: 1 suggestion for the release note.
    state: COMMENTED
  review_comments:
  - id: 1058
    author: relnote[bot]
    body: |-
      <!-- relnote:inline ace2764703d1aa62 -->
      - Write `the` for `teh`.

      ```suggestion
      Fixed a crash in the cache.
      ```
    path: .changelog/1.txt
    line: 2
    start_line: null
    review_id: 1057
suggestion in a changelog:
  files:
    .github/relnote.yml: |
      notes: {origins: [changelog]}
      style: {tense: past, capital: upper, final_period: require}
    CHANGELOG.md: |
      ## Unreleased

      - Fixed a hang. (#7)

      ## 1.1.0

      - Added a dark theme. (#5)
  pull:
    contents:
      CHANGELOG.md: |
        ## Unreleased

        - Fixed a hang. (#7)
        - **cache:** Fixed a crash in teh cache. (#1)

        ## 1.1.0

        - Added a dark theme. (#5)
  mark: <!-- relnote:record:1 eyJub3RlIjoiZjUyNTFlNGYyZDAxYWUzMSJ9 -->
  comments:
  - id: 1068
    author: relnote[bot]
    body: |-
      <!-- relnote:review -->
      **The release note is accepted, with 1 suggestion.**

      Corrected, in `CHANGELOG.md`:

      ```text
      - **cache:** Fixed a crash in the cache. (#1)
      ```

      To use it, commit the suggestion under [Files changed](https://github.example/acme/widgets6/pull/1/files), or [edit the file](https://github.example/acme/widgets6/edit/topic-1/CHANGELOG.md#L4) and paste it over line 4.

      <details><summary>What is corrected</summary>

      In [`CHANGELOG.md:4`](https://github.example/acme/widgets6/edit/topic-1/CHANGELOG.md#L4):

      - Write `the` for `teh`. <sub>misspelling</sub>

      </details>

      <details><summary>About this review</summary>

      The release note is what users will read about this change in the changelog. Nothing here blocks merging. If a rule is wrong here, `/release-note ignore RULE` silences it. `/release-note help` lists the commands.

      </details>
  reviews:
  - id: 1070
    author: relnote[bot]
    body: 1 suggestion for the release note.
    state: COMMENTED
  review_comments:
  - id: 1071
    author: relnote[bot]
    body: |-
      <!-- relnote:inline 8a520531c88df8c7 -->
      - Write `the` for `teh`.

      ```suggestion
      - **cache:** Fixed a crash in the cache. (#1)
      ```
    path: CHANGELOG.md
    line: 4
    start_line: null
    review_id: 1070
