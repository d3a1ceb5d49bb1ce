# A second PostgreSQL cluster for table logs. docs/log-databases.md says how to use it.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources:
  - postgres.yaml
  - network.yaml

patches:
  - target: { kind: Deployment|Job, name: table|console|migrate }
    patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: any }
      spec:
        template:
          metadata:
            labels: { pisti/log-database: "true" }
          spec:
            containers:
              - name: pisti
                env:
                  - name: PISTI_TABLE_DATABASE_URLS
                    value: postgresql://pisti_operator@logs-1-rw:5432/pisti?sslmode=verify-full&sslrootcert=/secrets/logs-1/ca.crt
                volumeMounts: [{ name: logs-1, mountPath: /secrets/logs-1, readOnly: true }]
            volumes:
              - name: logs-1
                projected:
                  sources: [{ secret: { name: logs-1-ca, items: [{ key: ca.crt, path: ca.crt }] } }]
  - target: { kind: Deployment, name: table }
    patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: table }
      spec:
        template:
          spec:
            containers:
              - name: pisti
                env:
                  - name: PISTI_TABLE_DATABASE_URLS
                    value: postgresql://pisti_table@logs-1-rw:5432/pisti?sslmode=verify-full&sslrootcert=/secrets/logs-1/ca.crt
