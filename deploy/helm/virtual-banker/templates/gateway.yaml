{{- $id := list . "gateway" }}
{{- $values := .Values.gateway }}
{{- $env := dict "BANKER_HOST" "0.0.0.0" "BANKER_DRAIN_SECONDS" "10" "BANKER_TRUSTED_PROXIES" (join "," $values.trustedProxies) }}
{{- if .Values.turn.enabled }}
{{- $_ := set $env "BANKER_TURN_URLS" (printf "turn:%s:3478" (required "Set turn.host" .Values.turn.host)) }}
{{- end }}
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "banker.metadata" $id | nindent 2 }}
spec:
  strategy:
    rollingUpdate: {maxUnavailable: 0}
  selector:
    matchLabels: {{- include "banker.selector" $id | nindent 6 }}
  template:
    metadata:
      labels: {{- include "banker.selector" $id | nindent 8 }}
    spec:
      {{- include "banker.pod" $id | nindent 6 }}
      terminationGracePeriodSeconds: 75
      nodeSelector: {{ toJson $values.nodeSelector }}
      tolerations: {{ toJson $values.tolerations }}
      volumes: {{ toJson $values.volumes }}
      containers:
        - name: gateway
          image: {{ include "banker.image" . }}
          args: [serve]
          {{- include "banker.containerSecurity" . | nindent 10 }}
          resources: {{ toJson $values.resources }}
          volumeMounts: {{ toJson $values.volumeMounts }}
          ports:
            - {name: http, containerPort: 8000}
          env:
            {{- include "banker.secrets" (list . "BANKER_DATABASE_URL" "BANKER_REDIS_URL" "BANKER_SECRET_KEY" "BANKER_FALLBACK_SECRET_KEY?" "BANKER_METRICS_TOKEN?" "BANKER_TURN_SECRET?" "OPENROUTER_API_KEY?" "BANKER_LLM_API_KEY?") | indent 12 }}
            {{- include "banker.env" (list $env .Values.env $values.env) | indent 12 }}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 90
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          # Without media workers a gateway still serves text, so it stays ready.
          readinessProbe:
            httpGet: {path: "/readyz?voice=false", port: http}
            periodSeconds: 3
            timeoutSeconds: 3
---
apiVersion: v1
kind: Service
metadata: {{- include "banker.metadata" $id | nindent 2 }}
spec:
  selector: {{- include "banker.selector" $id | nindent 4 }}
  ports:
    - {name: http, port: 80, targetPort: http}
