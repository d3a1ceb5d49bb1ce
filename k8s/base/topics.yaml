# Events: a partition for each shard of the service's outbox, kept for good.
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: { name: pisti.accounts, labels: { strimzi.io/cluster: events } }
spec: { partitions: 16, replicas: 3, config: { retention.ms: -1 } }
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: { name: pisti.wallet, labels: { strimzi.io/cluster: events } }
spec: { partitions: 16, replicas: 3, config: { retention.ms: -1 } }
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: { name: pisti.table, labels: { strimzi.io/cluster: events } }
spec: { partitions: 16, replicas: 3, config: { retention.ms: -1 } }
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: { name: pisti.matchmaking, labels: { strimzi.io/cluster: events } }
spec: { partitions: 16, replicas: 3, config: { retention.ms: -1 } }
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: { name: pisti.league, labels: { strimzi.io/cluster: events } }
spec: { partitions: 16, replicas: 3, config: { retention.ms: -1 } }
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: { name: pisti.chat, labels: { strimzi.io/cluster: events } }
spec: { partitions: 16, replicas: 3, config: { retention.ms: -1 } }
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: { name: pisti.integrity, labels: { strimzi.io/cluster: events } }
spec: { partitions: 16, replicas: 3, config: { retention.ms: -1 } }
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: { name: pisti.inbox, labels: { strimzi.io/cluster: events } }
spec: { partitions: 16, replicas: 3, config: { retention.ms: -1 } }
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: { name: pisti.matches, labels: { strimzi.io/cluster: events } }
spec: { partitions: 16, replicas: 3, config: { retention.ms: -1 } }
---
# Signals, which are of no use after a minute.
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: { name: pisti.bot-turns, labels: { strimzi.io/cluster: events } }
spec: { partitions: 32, replicas: 3, config: { retention.ms: 60000, segment.ms: 600000 } }
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: { name: pisti.bot-plays, labels: { strimzi.io/cluster: events } }
spec: { partitions: 4, replicas: 3, config: { retention.ms: 60000, segment.ms: 600000 } }
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: { name: pisti.chat-messages, labels: { strimzi.io/cluster: events } }
spec: { partitions: 4, replicas: 3, config: { retention.ms: 60000, segment.ms: 600000 } }
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: { name: pisti.voice-changes, labels: { strimzi.io/cluster: events } }
spec: { partitions: 4, replicas: 3, config: { retention.ms: 60000, segment.ms: 600000 } }
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: { name: pisti.presence, labels: { strimzi.io/cluster: events } }
spec: { partitions: 4, replicas: 3, config: { retention.ms: 60000, segment.ms: 600000 } }
---
# Signals for one process. Each partition is a mailbox, so their number must stay.
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: { name: pisti.bot-plays-routed, labels: { strimzi.io/cluster: events } }
spec: { partitions: 32, replicas: 3, config: { retention.ms: 60000, segment.ms: 600000 } }
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: { name: pisti.chat-messages-routed, labels: { strimzi.io/cluster: events } }
spec: { partitions: 32, replicas: 3, config: { retention.ms: 60000, segment.ms: 600000 } }
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: { name: pisti.voice-changes-routed, labels: { strimzi.io/cluster: events } }
spec: { partitions: 32, replicas: 3, config: { retention.ms: 60000, segment.ms: 600000 } }
