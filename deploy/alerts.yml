groups:
  - name: klondike
    rules:
      - alert: KlondikeNodeDown
        expr: up{job="klondike"} == 0
        for: 1m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} does not answer."}
      - alert: KlondikeStoreUnavailable
        expr: klondike_store_up == 0
        for: 30s
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} cannot write to its store, so nobody there can move."}
      - alert: KlondikeSlowMoves
        expr: histogram_quantile(0.99, rate(klondike_acknowledgement_seconds_bucket[5m])) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "Moves on {{ $labels.instance }} wait over 100 ms. Compare commit time and loop lag."}
      - alert: KlondikeNodeOverloaded
        expr: histogram_quantile(0.9, rate(klondike_loop_lag_seconds_bucket[5m])) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} is short of CPU. Add a node."}
      - alert: KlondikeInternalErrors
        expr: increase(klondike_refusals_total{code="internal"}[10m]) > 0
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} met a bug. Its log has the traceback."}
      - alert: KlondikeJobsFailing
        expr: increase(klondike_job_failures_total[90m]) > 0
        labels: {severity: warning}
        annotations: {summary: "A {{ $labels.kind }} job failed on {{ $labels.instance }}. Its log has the traceback."}
