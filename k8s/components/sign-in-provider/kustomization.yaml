# For a site with an OpenID Connect provider. docs/sign-in-provider.md says how to use it.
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
                env: [{ name: PISTI_OIDC_CLIENT_SECRET_FILE, value: /secrets/oidc/secret }]
                volumeMounts: [{ name: oidc, mountPath: /secrets/oidc, readOnly: true }]
            volumes:
              - name: oidc
                projected:
                  sources: [{ secret: { name: oidc, items: [{ key: secret, path: secret }] } }]
