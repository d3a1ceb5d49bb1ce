# Like base/postgres.yaml, with the table service's schema alone. The roles keep their passwords.
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  name: logs-1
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
      max_connections: "200"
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
    roles:
      - name: pisti_table
        login: true
        connectionLimit: 100
        passwordSecret: { name: postgres-table }
      - name: pisti_operator
        login: true
        connectionLimit: 90
        passwordSecret: { name: postgres-operator }
        inRoles: [pisti_table]
---
apiVersion: postgresql.cnpg.io/v1
kind: Database
metadata:
  name: logs-1
spec:
  cluster: { name: logs-1 }
  name: pisti
  owner: pisti
  schemas:
    - { name: pisti_table, owner: pisti_table }
