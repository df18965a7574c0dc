# Terraform providers that use go-changelog: typed blocks in `.changelog/N.txt` or the description, as "product: added ...".
notes:
  origins: [files, description]
  tool: go-changelog
dialect:
  markers: ["release-note:{type}"]
  types:
    - enhancement
    - bug
    - note
    - feature
    - new-resource
    - new-datasource
    - new-data-source
    - new-ephemeral
    - new-function
    - new-guide
    - deprecation
    - breaking-change
    - none
  default_type: enhancement
  none_type: none
publisher:
  name: go-changelog
  refused_types: [new-data-source, new-guide, none]
  extra_types: [improvement, new-action]
style:
  capital: lower
  final_period: free
rules:
  maybe-action-required: off # The breaking-change type says it.
changelog:
  sections:
    Breaking changes: [breaking-change]
    Deprecations: [deprecation]
    Notes: [note]
    Features: [feature, new-resource, new-datasource, new-data-source, new-ephemeral, new-function, new-action, new-guide]
    Improvements: [enhancement, "*"]
    Bug fixes: [bug]
