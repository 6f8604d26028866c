name: kube-klog
description: Says what broke a Kubernetes job, from the logs that it collected.

inputs:
  logs:
    description: The folder, archive or log that the job collected.
    required: true
  fail-on:
    description: Fail a green job for a new or worse `error` or `warning`, or `never`.
    default: never
  name:
    description: Tells apart two uses in one job, or two calls of one reusable workflow.
    default: ''
  baseline-branch:
    description: The branch whose green runs join the baseline.
    default: ${{ github.event.repository.default_branch }}
  status:
    description: The job is green if this is `success`. Set it if the deployment has `continue-on-error`.
    default: ${{ job.status }}
  redact:
    description: With `true`, reports also replace addresses, host names and e-mail addresses.
    default: 'false'
  command:
    description: The path of an installed kube-klog. Without it, the action builds its own copy with the job's Node.js.
    default: ''

outputs:
  reports:
    description: The folder of report.html, report.json, report.md and report.xml (JUnit).
    value: ${{ steps.prepare.outputs.reports }}

runs:
  using: composite
  # A job that times out is cancelled, and then only steps with always() run.
  steps:
    - name: Build kube-klog
      if: always() && inputs.command == ''
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        if [ ! -f dist/kube-klog.js ]; then
          npm ci --include=dev --ignore-scripts --no-audit --no-fund
          node scripts/build.mjs
        fi

    - name: Name this job's baseline and reports
      id: prepare
      if: always()
      shell: bash
      env:
        MATRIX: ${{ toJSON(matrix) }}
        NAME: ${{ inputs.name }}
      run: |
        # Digests have one length, so no job's key begins with another's.
        id=$(node -p 'crypto.createHash("sha256").update(process.argv[1]).digest("hex").slice(0, 12)' \
          "job/${GITHUB_WORKFLOW_REF%%@*}/$GITHUB_JOB/$MATRIX/$NAME")
        # A cache is found only under the path that it was saved with, which must not depend on the runner.
        baseline=".kube-klog-cache/$id.json"
        reports="$RUNNER_TEMP/kube-klog-$id"
        rm -rf "$baseline" "$reports"
        mkdir -p "$reports"
        printf '%s\n' "id=$id" "baseline=$baseline" "reports=$reports" >> "$GITHUB_OUTPUT"

    - name: Restore the baseline
      if: always()
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.prepare.outputs.baseline }}
        key: kube-klog-${{ steps.prepare.outputs.id }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: kube-klog-${{ steps.prepare.outputs.id }}-

    - name: Explain the logs
      id: report
      if: always()
      shell: bash
      env:
        LOGS: ${{ inputs.logs }}
        FAIL_ON: ${{ inputs.fail-on }}
        BRANCH: ${{ inputs.baseline-branch }}
        STATUS: ${{ inputs.status }}
        REDACT: ${{ inputs.redact }}
        COMMAND: ${{ inputs.command }}
        BASELINE: ${{ steps.prepare.outputs.baseline }}
        REPORTS: ${{ steps.prepare.outputs.reports }}
      run: |
        if [ -n "$COMMAND" ]; then klog=("$COMMAND"); else klog=(node "$GITHUB_ACTION_PATH/dist/kube-klog.js"); fi
        flags=(--format github)
        for ending in html json md xml; do flags+=(--output "$REPORTS/report.$ending"); done
        if [ "$REDACT" = true ]; then flags+=(--redact); fi
        if [ "$FAIL_ON" != never ]; then flags+=(--fail-on "$FAIL_ON"); fi

        good=()
        if [ -f "$BASELINE" ]; then
          good=("$BASELINE")
          flags+=(--baseline "$BASELINE")
        elif [ "$FAIL_ON" != never ]; then
          echo "::warning title=No baseline::This job has no baseline, so every finding counts as new."
        fi

        result=0
        "${klog[@]}" report "${flags[@]}" -- "$LOGS" || result=$?
        if [ -f "$REPORTS/report.md" ]; then cat "$REPORTS/report.md" >> "$GITHUB_STEP_SUMMARY"; fi
        if [ "$result" != 0 ] && [ ! -f "$REPORTS/report.xml" ]; then
          echo "::warning title=No log report::The logs could not be explained. This step's output says why."
        fi

        # A red job keeps its own failure, and is no good run.
        if [ "$STATUS" != success ]; then exit 0; fi
        if [ "$result" != 0 ]; then
          if [ "$FAIL_ON" = never ]; then exit 0; else exit "$result"; fi
        fi

        # pull_request_target, workflow_run and issue_comment have the branch's ref too, but may run a stranger's code.
        case "$GITHUB_EVENT_NAME" in push | schedule | workflow_dispatch) ;; *) exit 0 ;; esac
        if [ "$GITHUB_REF" != "refs/heads/$BRANCH" ]; then exit 0; fi
        mkdir -p "$(dirname "$BASELINE")"
        if "${klog[@]}" baseline --output "$BASELINE" -- "${good[@]}" "$LOGS"; then
          echo "joined=true" >> "$GITHUB_OUTPUT"
        else
          echo "::warning title=Baseline not saved::This run could not join the baseline. This step's output says why."
        fi

    - name: Upload the reports
      if: always()
      uses: actions/upload-artifact@v4
      with:
        name: log-report-${{ github.job }}-${{ steps.prepare.outputs.id }}-${{ github.run_attempt }}
        path: ${{ steps.prepare.outputs.reports }}
        if-no-files-found: ignore

    - name: Save the baseline
      if: always() && steps.report.outputs.joined == 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.prepare.outputs.baseline }}
        key: kube-klog-${{ steps.prepare.outputs.id }}-${{ github.run_id }}-${{ github.run_attempt }}
