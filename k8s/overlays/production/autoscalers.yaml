# A higher maximum needs a higher connectionLimit in base/postgres.yaml.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: accounts }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: accounts }
  maxReplicas: 6
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: wallet }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: wallet }
  maxReplicas: 4
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: bots }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: bots }
  maxReplicas: 8
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: table }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: table }
  maxReplicas: 8
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: matchmaking }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: matchmaking }
  maxReplicas: 4
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: league }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: league }
  maxReplicas: 3
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: chat }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: chat }
  maxReplicas: 4
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: integrity }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: integrity }
  maxReplicas: 3
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: inbox }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: inbox }
  maxReplicas: 3
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: gateway }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: gateway }
  maxReplicas: 16
