# For a site that sends mail. docs/recovery.md says how to use it.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources:
  - network.yaml

patches:
  - target: { kind: Deployment, name: accounts }
    patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: accounts }
      spec:
        template:
          spec:
            containers:
              - name: pisti
                env: [{ name: PISTI_SMTP_PASSWORD_FILE, value: /secrets/smtp/password }]
                volumeMounts: [{ name: smtp, mountPath: /secrets/smtp, readOnly: true }]
            volumes:
              - name: smtp
                projected:
                  sources: [{ secret: { name: smtp, items: [{ key: password, path: password }] } }]
