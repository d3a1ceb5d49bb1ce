apiVersion: apps/v1
kind: Deployment
metadata:
  name: accounts
  labels: { pisti/service: "true", pisti/grpc: "true", pisti/database: "true" }
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: accounts }
  template:
    metadata:
      labels: { app.kubernetes.io/name: accounts }
    spec:
      containers:
        - name: pisti
          args: [serve, accounts]
          env:
            - { name: PISTI_KAFKA_USERNAME, value: pisti-accounts }
            - { name: PISTI_CALLER_KEY_FILE, value: /secrets/own/caller.key }
            - name: PISTI_DATABASE_URL
              value: postgresql://pisti_accounts@$(DATABASE)
          resources:
            requests: { cpu: 500m, memory: 512Mi }
            limits: { memory: 512Mi }
      volumes:
        - name: own
          projected:
            sources:
              - secret: { name: pisti-accounts, items: [{ key: password, path: kafka }] }
              - secret: { name: grpc-keys, items: [{ key: accounts.key, path: caller.key }] }
              - secret: { name: postgres-accounts, items: [{ key: password, path: postgres }] }
---
apiVersion: v1
kind: Service
metadata:
  name: accounts
spec:
  clusterIP: None
  selector: { app.kubernetes.io/name: accounts }
  ports: [{ name: grpc, port: 50051 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: accounts
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: accounts }
  ingress:
    - ports: [{ port: grpc }]
      from:
        - podSelector:
            matchExpressions:
              - key: app.kubernetes.io/name
                operator: In
                values: [chat, gateway, integrity, league, matchmaking, wallet]
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: pisti-accounts
  labels: { strimzi.io/cluster: events }
spec:
  authentication: { type: scram-sha-512 }
  authorization:
    type: simple
    acls:
      - { operations: [Read, Write], resource: { type: topic, name: pisti.accounts } }
      - { operations: [Write], resource: { type: topic, name: pisti.presence } }
      - { operations: [Read], resource: { type: topic, name: pisti.chat } }
      - { operations: [Read], resource: { type: topic, name: pisti.integrity } }
      - { operations: [Read], resource: { type: topic, name: pisti.matchmaking } }
      - { operations: [Read], resource: { type: topic, name: pisti.table } }
      - { operations: [Read], resource: { type: topic, name: pisti.wallet } }
      - { operations: [Read], resource: { type: group, name: pisti.accounts., patternType: prefix } }
