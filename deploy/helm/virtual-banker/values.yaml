image:
  # Built from deploy/Dockerfile and pushed to a registry of yours. Required.
  repository: ""
  # Unset, the chart's appVersion.
  tag: ""
  pullSecrets: []

# A Secret of yours. Each part is given only the keys that it needs.
#   required: BANKER_DATABASE_URL, BANKER_REDIS_URL, BANKER_SECRET_KEY
#   optional: BANKER_MIGRATION_DATABASE_URL, BANKER_FALLBACK_SECRET_KEY, BANKER_METRICS_TOKEN,
#     OPENROUTER_API_KEY, BANKER_LLM_API_KEY
#   with turn.enabled: BANKER_TURN_SECRET
existingSecret: virtual-banker

# BANKER_* settings for every part. Each part has an `env` of its own too.
env: {}

gateway:
  env: {}
  # The networks of the ingress controller's pods, whose X-Forwarded-For is believed.
  trustedProxies: []
  minReplicas: 2
  maxReplicas: 20
  targetCpuPercent: 60
  resources:
    requests: {cpu: "1", memory: 1Gi}
    limits: {memory: 1536Mi}
  # For the files of mutual TLS with a bank.
  volumes: []
  volumeMounts: []
  nodeSelector: {}
  tolerations: []

mediaWorker:
  env: {}
  # Recognition on one NVIDIA GPU a pod. It needs an image built with EXTRA_PACKAGES, named here.
  gpu: false
  image: ""
  minReplicas: 2
  maxReplicas: 50
  # Low, because an answer is quick only while a worker has an idle core.
  targetCpuPercent: 40
  resources:
    requests: {cpu: "2", memory: 1536Mi}
    limits: {memory: 2Gi}
  nodeSelector: {}
  tolerations: []

renderNode:
  enabled: false
  # An image of yours with `banker` and the packaged Unreal build.
  image: ""
  # The executable, not the script that packaging puts at the top.
  build: /opt/banker-unreal/Banker/Binaries/Linux/Banker
  replicas: 1
  gpus: 1
  slotsPerGpu: 2
  # Each slot has 100 ports from here. The network policy opens those of its WebRTC.
  firstPort: 20000
  # How long a draining node may keep its calls.
  graceSeconds: 600
  env: {}
  resources:
    requests: {cpu: "4", memory: 12Gi}
    limits: {memory: 16Gi}
  nodeSelector: {}
  tolerations:
    - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}

# WebRTC reaches pods only through TURN. Without it the widget uses the WebSocket.
turn:
  enabled: false
  image: coturn/coturn:4.6
  # The public name of the TURN Service's load balancer.
  host: ""
  # The pods' addresses as first-last. Relaying to any other address is refused.
  podRange: ""
  replicas: 2
  serviceAnnotations: {}
  resources:
    requests: {cpu: 250m, memory: 128Mi}
    limits: {memory: 512Mi}

ingress:
  enabled: false
  className: ""
  host: ""
  # Browsers give the microphone only to HTTPS pages, which can call only HTTPS.
  tlsSecret: ""
  annotations: {}

networkPolicy:
  enabled: true
  # Who may reach the gateways' HTTP port, besides the scrapers.
  ingressFrom:
    - namespaceSelector: {}
  # Who may read metrics.
  scrapers:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: monitoring}
  # Egress rules that reach Redis.
  redis:
    - ports: [{port: 6379}]
  # Egress rules by which a media worker downloads a voice or model that its image lacks: public HTTPS.
  # With all of them in the image, set it to [], and workers reach nothing but Redis.
  modelHub:
    - ports: [{port: 443}]
      to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
        - ipBlock: {cidr: "::/0", except: ["fc00::/7", "fe80::/10"]}
  # Egress rules that reach PostgreSQL, and the banks, key sets, webhooks and language model.
  gatewayEgress:
    - ports: [{port: 5432}, {port: 6432}, {port: 6543}, {port: 443}]
