# The command on the executor, word by word.
kube_klog_command: [kube-klog]

# Fail a green build for a new or worse `error` or `warning`, or `never`.
kube_klog_fail_on: never

# More flags for `report`, such as --redact.
kube_klog_flags: []

# The project on the executor. Its .kube-klog.json applies.
kube_klog_project: '{{ zuul.executor.work_root }}/{{ zuul.project.src_dir }}'

# Each job has its own.
kube_klog_baseline: '{{ kube_klog_project }}/ci/baselines/{{ zuul.job }}.json'

# Whether a green build may join the baseline. Before review, it may have run anybody's code.
kube_klog_trusted: '{{ zuul.post_review | default(false) }}'
