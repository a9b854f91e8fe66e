{{- if .Values.ingress.enabled }}
{{- $id := list . "gateway" }}
{{- $values := .Values.ingress }}
{{- if not .Values.gateway.trustedProxies }}
{{- fail "Set gateway.trustedProxies, or all visitors count as one address and share its rate limits" }}
{{- end }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "banker.metadata" $id | nindent 2 }}
  annotations: {{ toJson $values.annotations }}
spec:
  {{- with $values.className }}
  ingressClassName: {{ . }}
  {{- end }}
  {{- with $values.tlsSecret }}
  tls:
    - {hosts: [{{ $values.host | quote }}], secretName: {{ . }}}
  {{- end }}
  rules:
    - host: {{ required "Set ingress.host" $values.host | quote }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: {{ include "banker.name" $id }}
                port: {name: http}
{{- end }}
