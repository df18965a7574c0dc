pr: 1
releasenote:
  text: "Added a cache."
---
pr: 2
releasenote:
  text: "Fixed a \"hang\" on exit: see #123, <b>é</b> \\ 🙂.\n\nIt was rare."
---
pr: 3
releasenote:
  text: "Added a dark theme."
---
pr: 4
releasenote:
  do_not_publish: true
---
pr: 7
releasenote:
  text: "fixed the ID"
---
pr: 8
releasenote:
  kinds: ["feature"]
  text: "Added a limit on uploads."
datafields:
  cve: {id: '007', score: 5.2}
---
pr: 9
releasenote:
  do_not_publish: false
