apiVersion: apps/v1
kind: Deployment
metadata:
  name: chat
  labels: { pisti/service: "true", pisti/grpc: "true", pisti/database: "true" }
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: chat }
  template:
    metadata:
      labels: { app.kubernetes.io/name: chat }
    spec:
      containers:
        - name: pisti
          args: [serve, chat]
          env:
            - { name: PISTI_KAFKA_USERNAME, value: pisti-chat }
            - { name: PISTI_CALLER_KEY_FILE, value: /secrets/own/caller.key }
            - name: PISTI_DATABASE_URL
              value: postgresql://pisti_chat@$(DATABASE)
            - { name: PISTI_JANUS_URL, value: "http://janus:8088" }
            - { name: PISTI_JANUS_SECRET_FILE, value: /secrets/own/janus }
          resources:
            requests: { cpu: 250m, memory: 512Mi }
            limits: { memory: 512Mi }
      volumes:
        - name: own
          projected:
            sources:
              - secret: { name: pisti-chat, items: [{ key: password, path: kafka }] }
              - secret: { name: grpc-keys, items: [{ key: chat.key, path: caller.key }] }
              - secret: { name: postgres-chat, items: [{ key: password, path: postgres }] }
              - secret: { name: janus, items: [{ key: secret, path: janus }] }
---
apiVersion: v1
kind: Service
metadata:
  name: chat
spec:
  clusterIP: None
  selector: { app.kubernetes.io/name: chat }
  ports: [{ name: grpc, port: 50051 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: chat
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: chat }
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
  name: pisti-chat
  labels: { strimzi.io/cluster: events }
spec:
  authentication: { type: scram-sha-512 }
  authorization:
    type: simple
    acls:
      - { operations: [Read, Write], resource: { type: topic, name: pisti.chat } }
      - { operations: [Write], resource: { type: topic, name: pisti.chat-messages } }
      - { operations: [Write], resource: { type: topic, name: pisti.chat-messages-routed } }
      - { operations: [Write], resource: { type: topic, name: pisti.voice-changes } }
      - { operations: [Write], resource: { type: topic, name: pisti.voice-changes-routed } }
      - { operations: [Read], resource: { type: topic, name: pisti.accounts } }
      - { operations: [Read], resource: { type: topic, name: pisti.table } }
      - { operations: [Read], resource: { type: group, name: pisti.chat., patternType: prefix } }
