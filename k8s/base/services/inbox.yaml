apiVersion: apps/v1
kind: Deployment
metadata:
  name: inbox
  labels: { pisti/service: "true", pisti/grpc: "true", pisti/database: "true" }
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: inbox }
  template:
    metadata:
      labels: { app.kubernetes.io/name: inbox }
    spec:
      containers:
        - name: pisti
          args: [serve, inbox]
          env:
            - { name: PISTI_KAFKA_USERNAME, value: pisti-inbox }
            - name: PISTI_DATABASE_URL
              value: postgresql://pisti_inbox@$(DATABASE)
          resources:
            requests: { cpu: 250m, memory: 512Mi }
            limits: { memory: 512Mi }
      volumes:
        - name: own
          projected:
            sources:
              - secret: { name: pisti-inbox, items: [{ key: password, path: kafka }] }
              - secret: { name: postgres-inbox, items: [{ key: password, path: postgres }] }
---
apiVersion: v1
kind: Service
metadata:
  name: inbox
spec:
  clusterIP: None
  selector: { app.kubernetes.io/name: inbox }
  ports: [{ name: grpc, port: 50051 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: inbox
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: inbox }
  ingress:
    - ports: [{ port: grpc }]
      from:
        - podSelector:
            matchExpressions:
              - key: app.kubernetes.io/name
                operator: In
                values: [gateway, integrity]
  # Web Push goes to the browsers' push services, whose addresses change.
  egress:
    - ports: [{ port: 443 }]
      to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
        - ipBlock: { cidr: "2000::/3" }
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: pisti-inbox
  labels: { strimzi.io/cluster: events }
spec:
  authentication: { type: scram-sha-512 }
  authorization:
    type: simple
    acls:
      - { operations: [Read, Write], resource: { type: topic, name: pisti.inbox } }
      - { operations: [Read], resource: { type: topic, name: pisti.accounts } }
      - { operations: [Read], resource: { type: topic, name: pisti.chat } }
      - { operations: [Read], resource: { type: topic, name: pisti.integrity } }
      - { operations: [Read], resource: { type: topic, name: pisti.league } }
      - { operations: [Read], resource: { type: topic, name: pisti.matchmaking } }
      - { operations: [Read], resource: { type: topic, name: pisti.table } }
      - { operations: [Read], resource: { type: topic, name: pisti.wallet } }
      - { operations: [Read], resource: { type: group, name: pisti.inbox., patternType: prefix } }
