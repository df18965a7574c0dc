files:
  .github/relnote.yml: |
    style: {tense: past, capital: upper, final_period: require}
  given.yaml: |
    pr: 8
    releasenote: {text: Added a limit on uploads., kinds: [feature]}
    datafields:
      cve: {id: '007', score: 5.2}
    ---
    pr: 9
    releasenote: {do_not_publish: true}
commits:
- |-
  Change 1 (#1)

  ```release-note
  add a cache
  ```
- |-
  Change 2 (#2)

  ```release-note
  Fixed a hang.
  ```
- Add a dark theme (#3)
- |-
  Change 4 (#4)

  ```release-note
  Added a secret knob.
  ```
- |-
  Change 5 (#5)

  ```release-note
  Removed the old parser.
  ```
- |-
  Change 6 (#6)

  ```release-note
  fixed a leak
  ```
- |-
  Change 7 (#7)

  ```release-note
  fixed the ID
  ```
- |-
  Change 8 (#8)

  ```release-note
  Added a limit.
  ```
- |-
  Change 9 (#9)

  ```release-note
  Added a pager.
  ```
- Tidy up
