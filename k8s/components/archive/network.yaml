apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: archive
spec:
  podSelector:
    matchLabels: { pisti/database: "true" }
  policyTypes: [Egress]
  egress:
    - ports: [{ port: 443 }]
      to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
        - ipBlock: { cidr: "2000::/3" }
