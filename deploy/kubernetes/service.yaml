apiVersion: v1
kind: Service
metadata:
  name: skald
spec:
  selector: { app.kubernetes.io/name: skald }
  ports:
    - { name: http, port: 7777, targetPort: http }
