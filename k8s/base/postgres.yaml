# CloudNativePG, 1.30 or newer, makes the Service postgres-rw and the Secret postgres-ca.
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  name: postgres
spec:
  instances: 3
  # By default the operator only prefers different nodes.
  affinity: { podAntiAffinityType: required, topologyKey: kubernetes.io/hostname }
  primaryUpdateMethod: switchover
  # The default. The field is new in 1.30, so kubectl refuses this file for an older operator.
  primaryLease: { leaseDurationSeconds: 15 }
  # Pools never hang up, so a stopping primary would refuse new connections for 3 minutes in vain.
  smartShutdownTimeout: 0
  bootstrap:
    initdb: { database: pisti, owner: pisti, dataChecksums: true }
  postgresql:
    parameters:
      max_connections: "650"
      shared_buffers: 2GB
      synchronous_commit: "on"
    pg_hba:
      - hostnossl all all all reject
    # An acknowledged play is on one standby's disk. It may be either, so a failover waits for both.
    synchronous: { method: any, number: 1, dataDurability: required, failoverQuorum: true }
  storage: { size: 100Gi }
  resources:
    requests: { cpu: 2, memory: 8Gi }
    limits: { memory: 8Gi }
  managed:
    # A limit fits the autoscaler's most replicas, one that starts and one that stops.
    roles:
      - name: pisti_accounts
        login: true
        connectionLimit: 80
        passwordSecret: { name: postgres-accounts }
      - name: pisti_wallet
        login: true
        connectionLimit: 60
        passwordSecret: { name: postgres-wallet }
      - name: pisti_table
        login: true
        connectionLimit: 100
        passwordSecret: { name: postgres-table }
      - name: pisti_matchmaking
        login: true
        connectionLimit: 60
        passwordSecret: { name: postgres-matchmaking }
      - name: pisti_league
        login: true
        connectionLimit: 50
        passwordSecret: { name: postgres-league }
      - name: pisti_chat
        login: true
        connectionLimit: 60
        passwordSecret: { name: postgres-chat }
      - name: pisti_integrity
        login: true
        connectionLimit: 50
        passwordSecret: { name: postgres-integrity }
      - name: pisti_inbox
        login: true
        connectionLimit: 50
        passwordSecret: { name: postgres-inbox }
      - name: pisti_operator
        login: true
        connectionLimit: 90
        passwordSecret: { name: postgres-operator }
        inRoles:
          - pisti_accounts
          - pisti_wallet
          - pisti_table
          - pisti_matchmaking
          - pisti_league
          - pisti_chat
          - pisti_integrity
          - pisti_inbox
---
apiVersion: postgresql.cnpg.io/v1
kind: Database
metadata:
  name: pisti
spec:
  cluster: { name: postgres }
  name: pisti
  owner: pisti
  schemas:
    - { name: pisti_accounts, owner: pisti_accounts }
    - { name: pisti_wallet, owner: pisti_wallet }
    - { name: pisti_table, owner: pisti_table }
    - { name: pisti_matchmaking, owner: pisti_matchmaking }
    - { name: pisti_league, owner: pisti_league }
    - { name: pisti_chat, owner: pisti_chat }
    - { name: pisti_integrity, owner: pisti_integrity }
    - { name: pisti_inbox, owner: pisti_inbox }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: postgres
spec:
  podSelector:
    matchLabels: { cnpg.io/cluster: postgres }
  ingress:
    - ports: [{ port: 5432 }]
      from:
        - podSelector:
            matchLabels: { pisti/database: "true" }
    - from:
        - podSelector:
            matchLabels: { cnpg.io/cluster: postgres }
        - namespaceSelector:
            matchLabels: { kubernetes.io/metadata.name: cnpg-system }
    - ports: [{ port: 9187 }]
      from:
        - namespaceSelector:
            matchLabels: { pisti/monitoring: "true" }
