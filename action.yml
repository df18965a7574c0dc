name: relnote
description: Draft and validate the release note of a pull request.
branding:
  icon: edit-3
  color: green

inputs:
  token:
    description: Reads the pull request. If it may write, it also posts the comment and the labels.
    default: ${{ github.token }}
  preset:
    description: A house style, such as kubernetes, in place of .github/relnote.yml.
    default: ""

outputs:
  status:
    description: note, action-required, none or missing.
    value: ${{ steps.review.outputs.status }}
  review:
    description: The review, as `relnote check --format json` prints it.
    value: ${{ steps.review.outputs.review }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.11"
        update-environment: false
    # On a self-hosted runner, that Python finds its own library only through LD_LIBRARY_PATH.
    # -I keeps it from importing anything out of the workspace.
    - id: install
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        export LD_LIBRARY_PATH="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        "$PYTHON" -I -m venv "$RUNNER_TEMP/relnote"
        "$RUNNER_TEMP/relnote/bin/pip" install -q -c "$GITHUB_ACTION_PATH/requirements.txt" "$GITHUB_ACTION_PATH"
    - id: review
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        PRESET: ${{ inputs.preset }}
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        export LD_LIBRARY_PATH="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        "$RUNNER_TEMP/relnote/bin/relnote" action --preset "$PRESET"
