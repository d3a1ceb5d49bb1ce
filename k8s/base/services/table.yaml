apiVersion: apps/v1
kind: Deployment
metadata:
  name: table
  labels: { pisti/service: "true", pisti/grpc: "true", pisti/database: "true" }
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: table }
  template:
    metadata:
      labels: { app.kubernetes.io/name: table }
    spec:
      containers:
        - name: pisti
          args: [serve, table]
          env:
            - { name: PISTI_KAFKA_USERNAME, value: pisti-table }
            - { name: PISTI_CALLER_KEY_FILE, value: /secrets/own/caller.key }
            - name: PISTI_DATABASE_URL
              value: postgresql://pisti_table@$(DATABASE)
            - name: PISTI_ADVERTISED_HOST
              valueFrom: { fieldRef: { fieldPath: status.podIP } }
          resources:
            requests: { cpu: 1, memory: 1Gi }
            limits: { memory: 1Gi }
      volumes:
        - name: own
          projected:
            sources:
              - secret: { name: pisti-table, items: [{ key: password, path: kafka }] }
              - secret: { name: grpc-keys, items: [{ key: table.key, path: caller.key }] }
              - secret: { name: postgres-table, items: [{ key: password, path: postgres }] }
---
apiVersion: v1
kind: Service
metadata:
  name: table
spec:
  clusterIP: None
  selector: { app.kubernetes.io/name: table }
  ports: [{ name: grpc, port: 50051 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: table
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: table }
  ingress:
    - ports: [{ port: grpc }]
      from:
        - podSelector:
            matchExpressions:
              - key: app.kubernetes.io/name
                operator: In
                values: [chat, gateway, integrity, matchmaking]
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: pisti-table
  labels: { strimzi.io/cluster: events }
spec:
  authentication: { type: scram-sha-512 }
  authorization:
    type: simple
    acls:
      - { operations: [Read, Write], resource: { type: topic, name: pisti.matches } }
      - { operations: [Read, Write], resource: { type: topic, name: pisti.table } }
      - { operations: [Write], resource: { type: topic, name: pisti.bot-turns } }
      - { operations: [Read], resource: { type: topic, name: pisti.integrity } }
      - { operations: [Read], resource: { type: topic, name: pisti.matchmaking } }
      - { operations: [Read], resource: { type: topic, name: pisti.wallet } }
      - { operations: [Read], resource: { type: topic, name: pisti.bot-plays } }
      - { operations: [Read], resource: { type: topic, name: pisti.bot-plays-routed } }
      - { operations: [Read], resource: { type: group, name: pisti.table., patternType: prefix } }
