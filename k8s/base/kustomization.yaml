apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - namespace.yaml
  - network.yaml
  - certificates.yaml
  - kafka.yaml
  - topics.yaml
  - postgres.yaml
  - janus.yaml
  - janus-media.yaml
  - migrate.yaml
  - console.yaml
  - services/accounts.yaml
  - services/wallet.yaml
  - services/bots.yaml
  - services/table.yaml
  - services/matchmaking.yaml
  - services/league.yaml
  - services/chat.yaml
  - services/integrity.yaml
  - services/inbox.yaml
  - services/gateway.yaml

configMapGenerator:
  - name: settings
    envs: [settings.env]
  # Empty, until an overlay adds the logo and the rest.
  - name: site
  - name: janus
    literals: [PISTI_JANUS_MEDIA_PORTS=20000-20049]

# A workload's file holds what is its own. Its labels choose the patches that add the rest.
patches:
  - path: patches/pod.yaml
    target: { kind: Deployment|Job, labelSelector: "!pisti/own-image" }
  - path: patches/service.yaml
    target: { labelSelector: pisti/service }
  - path: patches/grpc.yaml
    target: { labelSelector: pisti/grpc }
  - path: patches/database.yaml
    target: { labelSelector: pisti/database }
  - path: patches/site.yaml
    target: { kind: Deployment, name: gateway|accounts }
