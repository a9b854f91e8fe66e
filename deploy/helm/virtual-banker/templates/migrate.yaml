{{- $id := list . "migrate" }}
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "banker.metadata" $id | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  backoffLimit: 2
  template:
    metadata:
      labels: {{- include "banker.selector" $id | nindent 8 }}
    spec:
      {{- include "banker.pod" $id | nindent 6 }}
      restartPolicy: Never
      containers:
        - name: migrate
          image: {{ include "banker.image" . }}
          args: [migrate]
          {{- include "banker.containerSecurity" . | nindent 10 }}
          resources:
            requests: {cpu: 100m, memory: 128Mi}
          env:
            {{- include "banker.secrets" (list . "BANKER_DATABASE_URL" "BANKER_MIGRATION_DATABASE_URL?") | indent 12 }}
