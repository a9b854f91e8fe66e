{{- range $component, $values := dict "gateway" .Values.gateway "media-worker" .Values.mediaWorker }}
{{- $id := list $ $component }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {{- include "banker.metadata" $id | nindent 2 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ include "banker.name" $id }}}
  minReplicas: {{ $values.minReplicas }}
  maxReplicas: {{ $values.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ $values.targetCpuPercent }}}
  behavior:
    # Each pod that goes makes its calls move.
    scaleDown:
      stabilizationWindowSeconds: 600
      policies:
        - {type: Percent, value: 10, periodSeconds: 120}
{{- end }}
{{- range $component, $enabled := dict "gateway" true "media-worker" true "render-node" .Values.renderNode.enabled "turn" .Values.turn.enabled }}
{{- if $enabled }}
{{- $id := list $ $component }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "banker.metadata" $id | nindent 2 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "banker.selector" $id | nindent 6 }}
{{- end }}
{{- end }}
