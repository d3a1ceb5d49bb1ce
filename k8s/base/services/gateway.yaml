apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
  labels: { pisti/service: "true" }
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: gateway }
  template:
    metadata:
      labels: { app.kubernetes.io/name: gateway }
    spec:
      containers:
        - name: pisti
          args: [serve, gateway]
          env:
            - { name: PISTI_KAFKA_USERNAME, value: pisti-gateway }
            - { name: PISTI_CALLER_KEY_FILE, value: /secrets/own/caller.key }
            - { name: PISTI_PORT, value: "8000" }
            - { name: PISTI_SIGNING_KEY_FILE, value: /secrets/own/signing.key }
          ports:
            - { name: http, containerPort: 8000 }
          resources:
            requests: { cpu: 1, memory: 1Gi }
            limits: { memory: 1Gi }
      volumes:
        - name: own
          projected:
            sources:
              - secret: { name: pisti-gateway, items: [{ key: password, path: kafka }] }
              - secret: { name: grpc-keys, items: [{ key: gateway.key, path: caller.key }] }
              - secret: { name: signing-key, items: [{ key: signing.key, path: signing.key }] }
---
apiVersion: v1
kind: Service
metadata:
  name: gateway
spec:
  selector: { app.kubernetes.io/name: gateway }
  ports: [{ name: http, port: 80, targetPort: http }]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: gateway
spec:
  rules:
    - host: pisti.localhost
      http:
        paths:
          - path: /
            pathType: Prefix
            backend: { service: { name: gateway, port: { name: http } } }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: gateway
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: gateway }
  ingress:
    - ports: [{ port: http }]
      from:
        - namespaceSelector:
            matchLabels: { kubernetes.io/metadata.name: traefik }
        - namespaceSelector:
            matchLabels: { pisti/ingress: "true" }
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: pisti-gateway
  labels: { strimzi.io/cluster: events }
spec:
  authentication: { type: scram-sha-512 }
  authorization:
    type: simple
    acls:
      - { operations: [Read], resource: { type: topic, name: pisti.accounts } }
      - { operations: [Read], resource: { type: topic, name: pisti.chat } }
      - { operations: [Read], resource: { type: topic, name: pisti.inbox } }
      - { operations: [Read], resource: { type: topic, name: pisti.integrity } }
      - { operations: [Read], resource: { type: topic, name: pisti.league } }
      - { operations: [Read], resource: { type: topic, name: pisti.matchmaking } }
      - { operations: [Read], resource: { type: topic, name: pisti.wallet } }
      - { operations: [Read], resource: { type: topic, name: pisti.presence } }
      - { operations: [Read], resource: { type: topic, name: pisti.chat-messages } }
      - { operations: [Read], resource: { type: topic, name: pisti.chat-messages-routed } }
      - { operations: [Read], resource: { type: topic, name: pisti.voice-changes } }
      - { operations: [Read], resource: { type: topic, name: pisti.voice-changes-routed } }
