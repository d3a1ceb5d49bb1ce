# docs/runbook.md has an entry for each. `page` wakes someone; `ticket` can wait for the morning.
groups:
  - name: pisti-play
    rules:
      - alert: PistiNotScraped
        expr: absent(up{job="pisti"})
        for: 5m
        labels: { severity: page }
        annotations: { summary: Prometheus knows of no Pişti process }

      # A deleted pod leaves no `up` of 0 behind, so the last day says which services there are.
      - alert: PistiServiceDown
        expr: |
          group by (service) (last_over_time(up{job="pisti"}[1d]))
            unless group by (service) (up{job="pisti"} == 1)
        for: 2m
        labels: { severity: page }
        annotations: { summary: "No replica of {{ $labels.service }} answers" }

      # One failure mends itself, as the loop begins again.
      - alert: PistiTaskFailing
        expr: sum by (service, task) (increase(pisti_task_failures_total[2m])) > 0
        for: 5m
        labels: { severity: page }
        annotations: { summary: "{{ $labels.task }} keeps failing in {{ $labels.service }}" }

      - alert: PistiTablesUnowned
        expr: sum(pisti_shards_owned) < 16
        for: 1m
        labels: { severity: page }
        annotations: { summary: "Only {{ $value }} of 16 shards have an owner" }

      - alert: PistiPlaysSlow
        expr: histogram_quantile(0.99, sum by (le) (rate(pisti_play_seconds_bucket[5m]))) > 0.25
        for: 10m
        labels: { severity: page }
        annotations: { summary: More than 1% of plays take over 250 ms }

      - alert: PistiRequestsFailing
        expr: |
          sum(rate(pisti_request_seconds_count{status="5xx"}[5m]))
            / sum(rate(pisti_request_seconds_count[5m])) > 0.02
        for: 5m
        labels: { severity: page }
        annotations: { summary: "{{ $value | humanizePercentage }} of requests fail" }

      - alert: PistiTablesRefused
        expr: sum(rate(pisti_tables_refused_total[2m])) > 0
        for: 5m
        labels: { severity: page }
        annotations: { summary: The table service refuses new tables }

      # A move counts twice, as a loss and a gain. A rollout is over before this fires.
      - alert: PistiLeasesFlapping
        expr: sum(increase(pisti_lease_changes_total[5m])) > 16
        for: 20m
        labels: { severity: ticket }
        annotations: { summary: Tables keep moving between replicas }

      - alert: PistiBotsSilent
        expr: |
          sum(rate(pisti_bot_fallbacks_total[5m]))
            / sum(rate(pisti_plays_total{by="bot"}[5m])) > 0.1
        for: 10m
        labels: { severity: ticket }
        annotations: { summary: "The bots miss {{ $value | humanizePercentage }} of their turns" }

  - name: pisti-events
    rules:
      - alert: PistiOutboxStuck
        expr: max by (source) (pisti_outbox_age_seconds) > 60
        for: 2m
        labels: { severity: page }
        annotations: { summary: "Events of {{ $labels.source }} do not reach Kafka" }

      - alert: PistiConsumerBehind
        expr: max by (consumer, source) (pisti_consumer_lag_seconds) > 60
        for: 5m
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.consumer }} is behind on the events of {{ $labels.source }}"

      - alert: PistiHoldsPilingUp
        expr: max(pisti_open_holds) > sum(pisti_tables_in_memory) + 50
        for: 15m
        labels: { severity: page }
        annotations: { summary: Stakes are held for tables that are not running }

      - alert: PistiDeadLetters
        expr: sum by (consumer) (increase(pisti_dead_letters_total[1h])) > 0
        labels: { severity: ticket }
        annotations: { summary: "{{ $labels.consumer }} gave up on an event" }

      - alert: PistiEventsMissing
        expr: sum by (consumer) (increase(pisti_events_missing_total[1h])) > 0
        labels: { severity: page }
        annotations: { summary: "Kafka lost events on their way to {{ $labels.consumer }}" }

      - alert: PistiArchiveFailing
        # A loss is seen only now and then. A bucket that is away fails every round of ten minutes.
        expr: >
          sum by (reason) (increase(pisti_archive_failures_total{reason!="away"}[6h])) > 0
          or sum by (reason) (increase(pisti_archive_failures_total[15m])) > 0
        for: 30m
        labels: { severity: ticket }
        annotations: { summary: "The archive is failing: {{ $labels.reason }}" }
