{{- if .Values.turn.enabled }}
{{- $id := list . "turn" }}
{{- $values := .Values.turn }}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "banker.metadata" $id | nindent 2 }}
data:
  turnserver.conf: {{ .Files.Get "files/turnserver.conf" | quote }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "banker.metadata" $id | nindent 2 }}
spec:
  replicas: {{ $values.replicas }}
  selector:
    matchLabels: {{- include "banker.selector" $id | nindent 6 }}
  template:
    metadata:
      labels: {{- include "banker.selector" $id | nindent 8 }}
    spec:
      {{- include "banker.pod" $id | nindent 6 }}
      volumes:
        - name: settings
          configMap: {name: {{ include "banker.name" $id }}}
      containers:
        - name: turn
          image: {{ $values.image }}
          command: [turnserver]
          args:
            - -c
            - /settings/turnserver.conf
            - --pidfile=/tmp/turnserver.pid
            - --static-auth-secret=$(BANKER_TURN_SECRET)
            - --relay-ip=$(POD_ADDRESS)
            - --allowed-peer-ip={{ required "Set turn.podRange" $values.podRange }}
          securityContext:
            allowPrivilegeEscalation: false
            # The image's program carries this capability, and won't start without it.
            capabilities: {drop: [ALL], add: [NET_BIND_SERVICE]}
          resources: {{ toJson $values.resources }}
          volumeMounts:
            - {name: settings, mountPath: /settings, readOnly: true}
          ports:
            - {name: turn, containerPort: 3478, protocol: UDP}
          env:
            {{- include "banker.podAddress" "POD_ADDRESS" | nindent 12 }}
            {{- include "banker.secrets" (list . "BANKER_TURN_SECRET") | indent 12 }}
          readinessProbe:
            tcpSocket: {port: 3478}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "banker.metadata" $id | nindent 2 }}
  annotations: {{ toJson $values.serviceAnnotations }}
spec:
  type: LoadBalancer
  # An allocation lives in one pod.
  sessionAffinity: ClientIP
  externalTrafficPolicy: Local
  selector: {{- include "banker.selector" $id | nindent 4 }}
  ports:
    - {name: turn, port: 3478, protocol: UDP}
{{- end }}
