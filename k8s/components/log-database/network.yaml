apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: logs-1
spec:
  podSelector:
    matchLabels: { cnpg.io/cluster: logs-1 }
  ingress:
    - ports: [{ port: 5432 }]
      from:
        - podSelector:
            matchLabels: { pisti/log-database: "true" }
    - from:
        - podSelector:
            matchLabels: { cnpg.io/cluster: logs-1 }
        - namespaceSelector:
            matchLabels: { kubernetes.io/metadata.name: cnpg-system }
    - ports: [{ port: 9187 }]
      from:
        - namespaceSelector:
            matchLabels: { pisti/monitoring: "true" }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: logs-1-clients
spec:
  podSelector:
    matchLabels: { pisti/log-database: "true" }
  policyTypes: [Egress]
  egress:
    - ports: [{ port: 5432 }]
      to:
        - podSelector:
            matchLabels: { cnpg.io/cluster: logs-1 }
