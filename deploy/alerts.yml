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
      - alert: KlondikeNoReplica
        expr: klondike_store_at_risk{cause="no_replica"} == 1
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "Redis has no replica left. Games go on, but it cannot fail over."}
      - alert: KlondikeStoreCanLoseGames
        expr: klondike_store_at_risk{cause!="no_replica"} == 1
        labels: {severity: critical}
        annotations: {summary: "Redis can lose games: {{ $labels.cause }}. The log of {{ $labels.instance }} says more."}
      - alert: KlondikeDatabaseUnavailable
        expr: klondike_database_up == 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} cannot use the database. Games go on, and their results wait."}
      - alert: KlondikeDiskFull
        expr: klondike_disk_full == 1
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.instance }} refuses new games, because a disk is nearly full."}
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
      - alert: KlondikeWinAwaitsReview
        expr: max(klondike_held_wins) > 0
        for: 10m
        labels: {severity: info}
        annotations: {summary: "A win awaits review. Release or strike it at /moderation, or with the command line."}
