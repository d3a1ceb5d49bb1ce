apiVersion: apps/v1
kind: Deployment
metadata:
  name: bots
  labels: { pisti/service: "true", pisti/grpc: "true" }
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: bots }
  template:
    metadata:
      labels: { app.kubernetes.io/name: bots }
    spec:
      containers:
        - name: pisti
          args: [serve, bots]
          env:
            - { name: PISTI_KAFKA_USERNAME, value: pisti-bots }
          resources:
            requests: { cpu: 500m, memory: 512Mi }
            limits: { memory: 512Mi }
      volumes:
        - name: own
          projected:
            sources:
              - secret: { name: pisti-bots, items: [{ key: password, path: kafka }] }
---
apiVersion: v1
kind: Service
metadata:
  name: bots
spec:
  clusterIP: None
  selector: { app.kubernetes.io/name: bots }
  ports: [{ name: grpc, port: 50051 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: bots
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: bots }
  ingress:
    - ports: [{ port: grpc }]
      from:
        - podSelector:
            matchExpressions:
              - key: app.kubernetes.io/name
                operator: In
                values: [gateway]
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: pisti-bots
  labels: { strimzi.io/cluster: events }
spec:
  authentication: { type: scram-sha-512 }
  authorization:
    type: simple
    acls:
      - { operations: [Write], resource: { type: topic, name: pisti.bot-plays } }
      - { operations: [Write], resource: { type: topic, name: pisti.bot-plays-routed } }
      - { operations: [Read], resource: { type: topic, name: pisti.bot-turns } }
      - { operations: [Read], resource: { type: group, name: pisti.bots } }
