# Two jobs that follow the one that collects the logs. docs/ci.md shows their use.
.kube-klog:
  image: node:20
  variables:
    KUBE_KLOG_LOGS: logs
    KUBE_KLOG_FAIL_ON: never
  before_script:
    - npm install --global --install-links "${KUBE_KLOG_PACKAGE:?must name a Git address or a package file of kube-klog}"
  script:
    - |
      baseline="ci/baselines/${KUBE_KLOG_NAME:?must name the job and its matrix leg}.json"
      mkdir -p log-report
      set -- --output log-report/report.html --output log-report/report.json --output log-report/report.xml
      if [ "$KUBE_KLOG_FAIL_ON" != never ]; then set -- "$@" --fail-on "$KUBE_KLOG_FAIL_ON"; fi
      if [ -f "$baseline" ]; then
        set -- "$@" --baseline "$baseline"
      elif [ "$KUBE_KLOG_FAIL_ON" != never ]; then
        echo "$baseline does not exist, so every finding counts as new."
      fi
      kube-klog report "$@" -- "$KUBE_KLOG_LOGS" || {
        result=$?
        if [ "$KUBE_KLOG_FAIL_ON" = never ]; then exit 0; else exit "$result"; fi
      }
    - |
      case "$KUBE_KLOG_GREEN $CI_COMMIT_BRANCH $CI_PIPELINE_SOURCE" in
        "true $CI_DEFAULT_BRANCH push" | "true $CI_DEFAULT_BRANCH schedule" | "true $CI_DEFAULT_BRANCH web")
          set -- "$KUBE_KLOG_LOGS"
          if [ -f "$baseline" ]; then set -- "$baseline" "$@"; fi
          kube-klog baseline --output "log-report/$KUBE_KLOG_NAME.json" -- "$@"
          ;;
      esac
  artifacts:
    when: always
    paths: [log-report]
    reports:
      junit: log-report/report.xml

.kube-klog-green:
  extends: .kube-klog
  when: on_success
  variables:
    KUBE_KLOG_GREEN: 'true'

# The pipeline keeps the failure that it has.
.kube-klog-red:
  extends: .kube-klog
  when: on_failure
  allow_failure: true
  variables:
    KUBE_KLOG_GREEN: 'false'
