tags:
  config: |
    # relnote's config. `relnote config show` prints every setting, and the style that your notes keep.

    # The template has a "release-note" block.
    preset: default

    changelog:
      path: "CHANGELOG.md"
      heading: "## {version} / {date}"
      section: ""
      sections:
        FEATURE: [feature]
        BUGFIX: [bugfix]
      entry: "* [{section}] {text}. #{number}"
  printed: |
    ## 1.2.0 / 2021-04-03

    * [FEATURE] ui: Add a pager. #1
    * [BUGFIX] Fix a `hang`. #2
links first:
  config: |
    # relnote's config. `relnote config show` prints every setting, and the style that your notes keep.

    # The template has a "release-note" block.
    preset: default

    changelog:
      path: "CHANGELOG.md"
      heading: "## [v{version}](https://github.example/acme/widgets/tree/release-{series}) - {year} {month} {day}"
      section: "### {section}"
      sections:
        Added: [added]
        Fixed: [fixed]
      entry: "- [#{number}](https://github.example/acme/widgets/pull/{number}) {text}"
  printed: |
    ## [v1.2.0](https://github.example/acme/widgets/tree/release-1.2) - 2021 04 03

    ### Added

    - [#1](https://github.example/acme/widgets/pull/1) ui: Add a pager.

    ### Fixed

    - [#2](https://github.example/acme/widgets/pull/2) Fix a `hang`.
link definitions:
  config: |
    # relnote's config. `relnote config show` prints every setting, and the style that your notes keep.

    # The template has a "release-note" block.
    preset: default

    changelog:
      path: "CHANGES.md"
      heading: "# {version} ({month_name} {day_ordinal}, {year})"
      section: ""
      entry: "- {text} ([#{number}])."
      link: "[#{number}]: https://github.example/acme/widgets/pull/{number}"
  printed: |
    # 1.2.0 (April 3rd, 2021)

    - ui: Add a pager ([#1]).
    - Fix a `hang` ([#2]).

    [#1]: https://github.example/acme/widgets/pull/1
    [#2]: https://github.example/acme/widgets/pull/2
capital sections:
  config: |
    # relnote's config. `relnote config show` prints every setting, and the style that your notes keep.

    # The template has a "release-note" block.
    preset: default

    changelog:
      path: "CHANGELOG.md"
      heading: "## [{version}](https://github.example/acme/widgets/compare/{previous}...v{version})"
      section: "{section}:"
      sections:
        FEATURES: [feature]
        BUG FIXES: [bug, fixes]
      entry: "* **{scope}:** {text} (#{number}, @{author})"
  printed: |
    ## [1.2.0](https://github.example/acme/widgets/compare/v1.1.0...v1.2.0)

    FEATURES:

    * **ui:** Add a pager. (#1, @contributor)

    BUG FIXES:

    * Fix a `hang`. (#2, @contributor)
restructuredtext:
  config: |
    # relnote's config. `relnote config show` prints every setting, and the style that your notes keep.

    # The template has a "release-note" block.
    preset: default

    changelog:
      path: "NEWS.rst"
      heading: "{version} ({date})\n==="
      section: "{section}\n---"
      sections:
        Features: [feature]
        Bug Fixes: [bug, fixes]
      entry: "- {text}. (:pr:`{number}`)"
  printed: |
    1.2.0 (2021-04-03)
    ==================

    Features
    --------

    - ui: Add a pager. (:pr:`1`)

    Bug Fixes
    ---------

    - Fix a ``hang``. (:pr:`2`)
