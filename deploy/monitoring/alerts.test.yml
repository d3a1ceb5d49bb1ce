# promtool test rules alerts.test.yml
# A series has a value a minute: `0+60x30` starts at 0 and rises by 60, thirty times.
rule_files: [alerts.yml]

tests:
  - name: a healthy cluster, with a restart, a rollout and a short wait for Kafka
    interval: 1m
    input_series:
      - { series: 'up{job="pisti", service="table", instance="a"}', values: 1x40 }
      - { series: 'up{job="pisti", service="table", instance="b"}', values: 1x10 0x10 stale }
      - { series: 'pisti_shards_owned{instance="a"}', values: 8x10 16x30 }
      - { series: 'pisti_shards_owned{instance="b"}', values: 8x9 stale }
      - { series: 'pisti_play_seconds_bucket{le="0.25"}', values: 0+995x40 }
      - { series: 'pisti_play_seconds_bucket{le="1.0"}', values: 0+1000x40 }
      - { series: 'pisti_play_seconds_bucket{le="+Inf"}', values: 0+1000x40 }
      - { series: 'pisti_request_seconds_count{status="2xx"}', values: 0+790x40 }
      - { series: 'pisti_request_seconds_count{status="4xx"}', values: 0+200x40 }
      - { series: 'pisti_request_seconds_count{status="5xx"}', values: 0+10x40 }
      - { series: pisti_tables_refused_total, values: 0x10 3x30 }
      - { series: pisti_lease_changes_total, values: 0+12x8 96x32 }
      - { series: pisti_bot_fallbacks_total, values: 0+5x40 }
      - { series: 'pisti_plays_total{by="bot"}', values: 0+100x40 }
      - { series: 'pisti_outbox_age_seconds{source="table"}', values: 0x10 70 0x30 }
      - { series: 'pisti_consumer_lag_seconds{consumer="wallet"}', values: 0x10 90x2 1x30 }
      - { series: 'pisti_open_holds{instance="a"}', values: 520x40 }
      - { series: 'pisti_open_holds{instance="b"}', values: 520x40 }
      - { series: pisti_tables_in_memory, values: 500x40 }
      - { series: 'pisti_dead_letters_total{consumer="wallet"}', values: 2x10 0x30 }
      - { series: 'pisti_events_missing_total{consumer="wallet"}', values: 0x40 }
    promql_expr_test:
      - expr: count_over_time(ALERTS{alertstate="firing"}[40m])
        eval_time: 40m
        exp_samples: []

  - name: nothing is scraped
    interval: 1m
    alert_rule_test:
      - alertname: PistiNotScraped
        eval_time: 5m
        exp_alerts:
          - exp_labels: { severity: page, job: pisti }
            exp_annotations: { summary: Prometheus knows of no Pişti process }

  - name: one service fails its scrapes, and another's last pod is deleted
    interval: 1m
    input_series:
      - { series: 'up{job="pisti", service="table"}', values: 1x10 }
      - { series: 'up{job="pisti", service="wallet"}', values: 1 0x9 }
      - { series: 'up{job="pisti", service="chat"}', values: 1 stale }
    alert_rule_test:
      - alertname: PistiServiceDown
        eval_time: 3m
        exp_alerts:
          - exp_labels: { severity: page, service: wallet }
            exp_annotations: { summary: No replica of wallet answers }
          - exp_labels: { severity: page, service: chat }
            exp_annotations: { summary: No replica of chat answers }

  - name: the table service is in trouble
    interval: 1m
    input_series:
      - { series: 'pisti_shards_owned{instance="a"}', values: 8x30 }
      - { series: 'pisti_shards_owned{instance="b"}', values: 7x30 }
      - { series: 'pisti_play_seconds_bucket{le="0.25"}', values: 0+980x30 }
      - { series: 'pisti_play_seconds_bucket{le="1.0"}', values: 0+1000x30 }
      - { series: 'pisti_play_seconds_bucket{le="+Inf"}', values: 0+1000x30 }
      - { series: 'pisti_request_seconds_count{status="2xx"}', values: 0+950x30 }
      - { series: 'pisti_request_seconds_count{status="5xx"}', values: 0+50x30 }
      - { series: pisti_tables_refused_total, values: 0+1x30 }
      - { series: pisti_lease_changes_total, values: 0+8x30 }
    alert_rule_test:
      - alertname: PistiTablesUnowned
        eval_time: 1m
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations: { summary: Only 15 of 16 shards have an owner }
      - alertname: PistiPlaysSlow
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations: { summary: More than 1% of plays take over 250 ms }
      - alertname: PistiRequestsFailing
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations: { summary: 5% of requests fail }
      - alertname: PistiTablesRefused
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations: { summary: The table service refuses new tables }
      - alertname: PistiLeasesFlapping
        eval_time: 25m
        exp_alerts:
          - exp_labels: { severity: ticket }
            exp_annotations: { summary: Tables keep moving between replicas }

  - name: one lost piece tells, and a bucket that was away for a moment does not
    interval: 1m
    input_series:
      - { series: 'pisti_archive_failures_total{reason="lost"}', values: 0x5 1x60 }
      - { series: 'pisti_archive_failures_total{reason="away"}', values: 0x5 3x60 }
    alert_rule_test:
      - alertname: PistiArchiveFailing
        eval_time: 40m
        exp_alerts:
          - exp_labels: { severity: ticket, reason: lost }
            exp_annotations: { summary: "The archive is failing: lost" }

  - name: the bucket stays away
    interval: 1m
    input_series:
      - { series: 'pisti_archive_failures_total{reason="away"}', values: 0+1x60 }
    alert_rule_test:
      - alertname: PistiArchiveFailing
        eval_time: 40m
        exp_alerts:
          - exp_labels: { severity: ticket, reason: away }
            exp_annotations: { summary: "The archive is failing: away" }

  - name: Kafka is down
    interval: 1m
    input_series:
      - { series: 'pisti_outbox_age_seconds{source="table", instance="a"}', values: 0+60x30 }
      - { series: 'pisti_outbox_age_seconds{source="table", instance="b"}', values: 0x30 }
      - { series: pisti_bot_fallbacks_total, values: 0+100x30 }
      - { series: 'pisti_plays_total{by="bot"}', values: 0+100x30 }
      - { series: 'pisti_plays_total{by="player"}', values: 0+5000x30 }
      - { series: pisti_open_holds, values: 500x30 }
      - { series: pisti_tables_in_memory, values: 500-15x30 }
    alert_rule_test:
      - alertname: PistiOutboxStuck
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: page, source: table }
            exp_annotations: { summary: Events of table do not reach Kafka }
      - alertname: PistiBotsSilent
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: ticket }
            exp_annotations: { summary: The bots miss 100% of their turns }
      - alertname: PistiHoldsPilingUp
        eval_time: 19m
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations: { summary: Stakes are held for tables that are not running }

  - name: a consumer is in trouble, and one event is enough to tell
    interval: 1m
    input_series:
      - series: 'pisti_consumer_lag_seconds{consumer="wallet", source="table"}'
        values: 0+60x10
      - { series: 'pisti_dead_letters_total{consumer="wallet"}', values: 0 0 1x8 }
      - { series: 'pisti_events_missing_total{consumer="league"}', values: 0 0 1x8 }
    alert_rule_test:
      - alertname: PistiConsumerBehind
        eval_time: 7m
        exp_alerts:
          - exp_labels: { severity: page, consumer: wallet, source: table }
            exp_annotations: { summary: wallet is behind on the events of table }
      - alertname: PistiDeadLetters
        eval_time: 2m
        exp_alerts:
          - exp_labels: { severity: ticket, consumer: wallet }
            exp_annotations: { summary: wallet gave up on an event }
      - alertname: PistiEventsMissing
        eval_time: 2m
        exp_alerts:
          - exp_labels: { severity: page, consumer: league }
            exp_annotations: { summary: Kafka lost events on their way to league }

  - name: one loop keeps failing, and another failed once
    interval: 1m
    input_series:
      - { series: 'pisti_task_failures_total{service="table", task="leases"}', values: 0+2x10 }
      - { series: 'pisti_task_failures_total{service="league", task="weeks"}', values: 0 1x9 }
    alert_rule_test:
      - alertname: PistiTaskFailing
        eval_time: 7m
        exp_alerts:
          - exp_labels: { severity: page, service: table, task: leases }
            exp_annotations: { summary: leases keeps failing in table }
