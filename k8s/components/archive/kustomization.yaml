# For a site that moves old events and logs to an S3 bucket. docs/archive.md says how to use it.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources:
  - network.yaml

patches:
  - target: { kind: Deployment|Job, labelSelector: pisti/database }
    patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: any }
      spec:
        template:
          spec:
            containers:
              - name: pisti
                env: [{ name: PISTI_ARCHIVE_SECRET_KEY_FILE, value: /secrets/archive/secret }]
                volumeMounts: [{ name: archive, mountPath: /secrets/archive, readOnly: true }]
            volumes:
              - name: archive
                projected:
                  sources: [{ secret: { name: archive, items: [{ key: secret, path: secret }] } }]
