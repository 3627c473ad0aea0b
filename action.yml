name: cartcheck
description: Test Game Boy, Game Boy Color and NES ROMs against the hardware, on an Ubuntu runner

inputs:
  command:
    description: test, lint, merge (of the shards of this run), or install to only put it on PATH
    default: test
  arguments:
    description: More for the command line, quoted as in a shell
    default: ''
  shard:
    description: I/N, to run one part of the tests and upload its result for merge
    default: ''
  working-directory:
    description: The project's root, where cartcheck.lua is
    default: .
  artifact:
    description: The name of what is uploaded; each run in one workflow needs its own
    default: cartcheck

runs:
  using: composite
  steps:
    - id: prepare
      shell: bash
      env:
        ARTIFACT: ${{ inputs.artifact }}
        SHARD: ${{ inputs.shard }}
      run: '"$GITHUB_ACTION_PATH/tools/action" prepare'

    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/cartcheck.deb
        key: ${{ steps.prepare.outputs.key }}

    - shell: bash
      run: '"$GITHUB_ACTION_PATH/tools/action" install'

    # Saved now, as a job whose tests fail saves no cache at its end.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/cartcheck.deb
        key: ${{ steps.prepare.outputs.key }}

    - if: inputs.command == 'merge'
      uses: actions/download-artifact@v4
      with:
        pattern: ${{ inputs.artifact }}-shard-*-result
        path: ${{ runner.temp }}/cartcheck-shards
        merge-multiple: true

    - id: run
      if: inputs.command != 'install'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        COMMAND: ${{ inputs.command }}
        ARGUMENTS: ${{ inputs.arguments }}
        SHARD: ${{ inputs.shard }}
      run: '"$GITHUB_ACTION_PATH/tools/action" run'

    - if: ${{ !cancelled() && steps.run.outputs.result != '' }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ steps.prepare.outputs.artifact }}-result
        path: ${{ steps.run.outputs.result }}
        overwrite: true

    - if: ${{ !cancelled() && steps.run.outputs.failures != '' }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ steps.prepare.outputs.artifact }}
        path: ${{ steps.run.outputs.failures }}
        overwrite: true
