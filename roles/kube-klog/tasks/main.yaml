- name: Explain the build's logs on the executor
  delegate_to: localhost
  run_once: true
  become: false
  vars:
    _logs: '{{ zuul.executor.log_root }}'
    _reports: '{{ zuul.executor.log_root }}/kube-klog'
    _is_green: '{{ zuul_success | default(false) | bool }}'
    _has_gate: "{{ kube_klog_fail_on != 'never' }}"
    _good: '{{ [kube_klog_baseline] if kube_klog_saved.stat.exists else [] }}'
    _has_logs: '{{ kube_klog_gathered.stdout | default("") | length > 0 }}'
    _has_passed: '{{ _has_logs | bool and kube_klog_report.rc | default(2) == 0 }}'
  block:
    - name: Make the folder of reports
      ansible.builtin.file:
        path: '{{ _reports }}'
        state: directory
        mode: '0755'

    - name: Look for this job's baseline
      ansible.builtin.stat:
        path: '{{ kube_klog_baseline }}'
        get_checksum: false
      register: kube_klog_saved

    # The console is always there, and alone it would pass for a clean run.
    - name: Look for gathered logs
      ansible.builtin.command:
        cmd: >-
          find . -type f -size +0 ! -path './job-output.*' ! -path './zuul-*' ! -path './kube-klog/*' -print -quit
        chdir: '{{ _logs }}'
      register: kube_klog_gathered
      changed_when: false
      failed_when: false

    - name: Write the reports
      ansible.builtin.command:
        argv: >-
          {{ kube_klog_command + ['report', _logs] + kube_klog_flags
             + (['--baseline'] + _good if _good else [])
             + (['--fail-on', kube_klog_fail_on] if _has_gate | bool else [])
             + ['--output', _reports ~ '/report.html', '--output', _reports ~ '/report.txt']
             + ['--output', _reports ~ '/report.json', '--output', _reports ~ '/report.xml'] }}
        chdir: '{{ kube_klog_project }}'
      register: kube_klog_report
      changed_when: true
      failed_when: false

    - name: Link the report, and say what was missing
      vars:
        _has_report: '{{ kube_klog_report.stdout | default("") | length > 0 }}'
      zuul_return:
        data:
          zuul:
            artifacts: >-
              {{ [{'name': 'Log report', 'url': 'kube-klog/report.html'}] if _has_report | bool else [] }}
            warnings: >-
              {{ ([] if _has_report | bool else ['kube-klog wrote no report. See the task "Write the reports".'])
                 + ([] if _has_logs | bool else ['kube-klog found no gathered logs. It must run after they reach the executor.'])
                 + ([] if _good or not _has_gate | bool else ['kube-klog has no baseline for ' ~ zuul.job ~ ', so every finding counts as new.']) }}

    # A failure here turns any result into POST_FAILURE, so a red build keeps its own.
    - name: Gate a green build
      when: _is_green | bool and _has_gate | bool and not _has_passed | bool
      ansible.builtin.fail:
        msg: The logs have a new or worse finding, or are missing or damaged. See the task "Write the reports".

    - name: Leave a baseline that this build has joined
      when: _is_green | bool and _has_passed | bool and kube_klog_trusted | bool
      ansible.builtin.command:
        argv: >-
          {{ kube_klog_command + ['baseline', _logs] + _good + ['--output', _reports ~ '/' ~ zuul.job ~ '.json'] }}
        chdir: '{{ kube_klog_project }}'
      changed_when: true
      ignore_errors: true
