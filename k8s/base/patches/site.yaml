# The services that read the operator's site folder.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    spec:
      containers:
        - name: pisti
          env:
            - { name: PISTI_SITE_FOLDER, value: /site }
          volumeMounts:
            - { name: site, mountPath: /site, readOnly: true }
      volumes:
        - { name: site, configMap: { name: site } }
