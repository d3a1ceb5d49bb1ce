apiVersion: apps/v1
kind: Deployment
metadata:
  name: league
  labels: { pisti/service: "true", pisti/grpc: "true", pisti/database: "true" }
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: league }
  template:
    metadata:
      labels: { app.kubernetes.io/name: league }
    spec:
      containers:
        - name: pisti
          args: [serve, league]
          env:
            - { name: PISTI_KAFKA_USERNAME, value: pisti-league }
            - { name: PISTI_CALLER_KEY_FILE, value: /secrets/own/caller.key }
            - name: PISTI_DATABASE_URL
              value: postgresql://pisti_league@$(DATABASE)
          resources:
            requests: { cpu: 250m, memory: 512Mi }
            limits: { memory: 512Mi }
      volumes:
        - name: own
          projected:
            sources:
              - secret: { name: pisti-league, items: [{ key: password, path: kafka }] }
              - secret: { name: grpc-keys, items: [{ key: league.key, path: caller.key }] }
              - secret: { name: postgres-league, items: [{ key: password, path: postgres }] }
---
apiVersion: v1
kind: Service
metadata:
  name: league
spec:
  clusterIP: None
  selector: { app.kubernetes.io/name: league }
  ports: [{ name: grpc, port: 50051 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: league
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: league }
  ingress:
    - ports: [{ port: grpc }]
      from:
        - podSelector:
            matchExpressions:
              - key: app.kubernetes.io/name
                operator: In
                values: [gateway, integrity]
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: pisti-league
  labels: { strimzi.io/cluster: events }
spec:
  authentication: { type: scram-sha-512 }
  authorization:
    type: simple
    acls:
      - { operations: [Read, Write], resource: { type: topic, name: pisti.league } }
      - { operations: [Read], resource: { type: topic, name: pisti.accounts } }
      - { operations: [Read], resource: { type: topic, name: pisti.chat } }
      - { operations: [Read], resource: { type: topic, name: pisti.integrity } }
      - { operations: [Read], resource: { type: topic, name: pisti.matchmaking } }
      - { operations: [Read], resource: { type: topic, name: pisti.table } }
      - { operations: [Read], resource: { type: group, name: pisti.league., patternType: prefix } }
