apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: skald
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: skald }
