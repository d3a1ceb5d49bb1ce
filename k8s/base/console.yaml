# A place to run `pisti audit` and the like. It can read every schema, so it runs only when needed.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: console
  labels: { pisti/database: "true" }
spec:
  replicas: 0
  selector:
    matchLabels: { app.kubernetes.io/name: console }
  template:
    metadata:
      labels: { app.kubernetes.io/name: console }
    spec:
      terminationGracePeriodSeconds: 1
      securityContext: { fsGroup: 10001 }
      containers:
        - name: pisti
          command: [sleep, infinity]
          env:
            - name: PISTI_DATABASE_URL
              value: postgresql://pisti_operator@$(DATABASE)
            - { name: PISTI_KAFKA_USERNAME, value: pisti-operator }
            - { name: PISTI_KAFKA_PASSWORD_FILE, value: /secrets/own/kafka }
            - { name: PISTI_KAFKA_CA_FILE, value: /secrets/own/kafka.crt }
            - { name: XDG_STATE_HOME, value: /tmp/state }
          volumeMounts:
            - { name: state, mountPath: /tmp/state }
          resources:
            requests: { cpu: 100m, memory: 512Mi }
            limits: { memory: 2Gi }
      volumes:
        - { name: state, persistentVolumeClaim: { claimName: console } }
        - name: own
          projected:
            sources:
              - secret: { name: postgres-operator, items: [{ key: password, path: postgres }] }
              - secret: { name: pisti-operator, items: [{ key: password, path: kafka }] }
              - secret: { name: events-cluster-ca-cert, items: [{ key: ca.crt, path: kafka.crt }] }
---
# For the audit's checkpoint, which must outlast the pod.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: console
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: { storage: 4Gi }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: console
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: console }
  policyTypes: [Egress]
  egress:
    - ports: [{ port: 9093 }]
      to:
        - podSelector:
            matchLabels: { strimzi.io/cluster: events }
---
# For `pisti republish-events`, which deletes the topics' records.
apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: pisti-operator
  labels: { strimzi.io/cluster: events }
spec:
  authentication: { type: scram-sha-512 }
  authorization:
    type: simple
    acls:
      - { operations: [Delete], resource: { type: topic, name: pisti.accounts } }
      - { operations: [Delete], resource: { type: topic, name: pisti.wallet } }
      - { operations: [Delete], resource: { type: topic, name: pisti.table } }
      - { operations: [Delete], resource: { type: topic, name: pisti.matchmaking } }
      - { operations: [Delete], resource: { type: topic, name: pisti.league } }
      - { operations: [Delete], resource: { type: topic, name: pisti.chat } }
      - { operations: [Delete], resource: { type: topic, name: pisti.integrity } }
      - { operations: [Delete], resource: { type: topic, name: pisti.inbox } }
      - { operations: [Delete], resource: { type: topic, name: pisti.matches } }
