apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: accounts }
spec:
  selector: { matchLabels: { app.kubernetes.io/name: accounts } }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: wallet }
spec:
  selector: { matchLabels: { app.kubernetes.io/name: wallet } }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: bots }
spec:
  selector: { matchLabels: { app.kubernetes.io/name: bots } }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: table }
spec:
  selector: { matchLabels: { app.kubernetes.io/name: table } }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: matchmaking }
spec:
  selector: { matchLabels: { app.kubernetes.io/name: matchmaking } }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: league }
spec:
  selector: { matchLabels: { app.kubernetes.io/name: league } }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: chat }
spec:
  selector: { matchLabels: { app.kubernetes.io/name: chat } }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: integrity }
spec:
  selector: { matchLabels: { app.kubernetes.io/name: integrity } }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: inbox }
spec:
  selector: { matchLabels: { app.kubernetes.io/name: inbox } }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: gateway }
spec:
  selector: { matchLabels: { app.kubernetes.io/name: gateway } }
