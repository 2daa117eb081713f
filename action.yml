name: cudalint
description: Checks CUDA code on every GPU architecture, with no GPU.
inputs:
  paths:
    description: Files and folders, one on each line.
    default: .
  args:
    description: Further arguments, separated by blanks, such as --baseline=FILE.
    default: ''
  package:
    description: >-
      A cudalint wheel, as a path or URL. Without one the action builds cudalint from its own
      source, which takes some minutes.
    default: ''
runs:
  using: composite
  steps:
    - name: Install cudalint
      shell: bash
      env:
        PACKAGE: ${{ inputs.package }}
      run: '"$GITHUB_ACTION_PATH/scripts/install-for-ci" "$RUNNER_TEMP/cudalint" "$PACKAGE"'
    - name: Run cudalint
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        ARGS: ${{ inputs.args }}
      run: |
        mapfile -t paths < <(grep . <<<"$PATHS")
        read -rd '' -a args <<<"$ARGS" || true
        "$RUNNER_TEMP/cudalint/bin/cudalint" --format=github "${paths[@]}" "${args[@]}"
