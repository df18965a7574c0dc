name: relnote
description: Draft and validate the release note of a pull request, or on a push keep a draft release up to date.
branding:
  icon: edit-3
  color: green

inputs:
  token:
    description: Reads the pull request. If it may write, it also posts the comment and the labels, or saves the draft release.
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
  draft-url:
    description: On a push, the address of the draft release, if one was saved.
    value: ${{ steps.review.outputs.draft-url }}

runs:
  using: composite
  steps:
    # Pinned to a commit, which some organisations require even inside a composite action.
    - id: python
      uses: actions/setup-python@e797f83bcb11b83ae66e0230d6156d7c80228e7c # v6.0.0
      with:
        python-version: "3.11"
        update-environment: false
    # On a self-hosted runner, that Python finds its own library only through LD_LIBRARY_PATH.
    # -I and -P keep it from importing anything out of the workspace.
    - id: install
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        # All that a review imports, and nothing of the server. requirements.txt pins each version.
        PACKAGES: >-
          aiohappyeyeballs aiohttp aiosignal annotated-types attrs cachetools click codespell frozenlist gidgethub idna
          markdown-it-py mdurl multidict propcache pydantic pydantic-core pyyaml rapidfuzz tantivy typing-extensions
          typing-inspection uritemplate yarl
        # What a draft release needs besides.
        RELEASE_PACKAGES: certifi cffi charset-normalizer cryptography pycparser pygithub pyjwt pynacl requests urllib3
      run: |
        export LD_LIBRARY_PATH="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        target="$RUNNER_TEMP/relnote"
        cd "$RUNNER_TEMP" # Away from any settings for uv in the workspace.
        [[ "${GITHUB_EVENT_NAME:-}" == pull_request* ]] || PACKAGES+=" $RELEASE_PACKAGES"
        read -ra packages <<< "$PACKAGES"
        wanted=(--no-deps --target "$target/packages" -c "$GITHUB_ACTION_PATH/requirements.txt" "${packages[@]}")
        pip=("$PYTHON" -I -m pip install -q --disable-pip-version-check --no-compile --upgrade)
        # uv is several times quicker. pip takes over on a runner whose package mirror only pip knows of.
        "${pip[@]}" --target "$target/uv" uv==0.13.15
        "$target/uv/bin/uv" pip install -q --no-cache --python "$PYTHON" "${wanted[@]}" || "${pip[@]}" "${wanted[@]}"
        # relnote runs from the action's own folder, which saves building it.
        mkdir -p "$target/bin"
        printf '#!/usr/bin/env bash\nPYTHONPATH=%q exec %q -P -S -m bot "$@"\n' \
          "$GITHUB_ACTION_PATH:$target/packages" "$PYTHON" > "$target/bin/relnote"
        chmod +x "$target/bin/relnote"
    - id: review
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        PRESET: ${{ inputs.preset }}
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        export LD_LIBRARY_PATH="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        "$RUNNER_TEMP/relnote/bin/relnote" action --preset "$PRESET"
