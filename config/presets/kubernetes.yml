# Kubernetes, and projects that came from Prow's release-note plugin.
always_ask: true
labels:
  note: release-note
  action_required: release-note-action-required
  none: release-note-none
  missing: do-not-merge/release-note-label-needed
dialect:
  breaking_requires_action: false # Prow and krel go by the words "action required" alone.
require_note_for: [kind/deprecation]
drafting:
  proposals: [KEP, GEP, TEP]
  shipped_kinds: [api-change]
  internal_kinds: [failing-test]
  skipped_headings: [user-facing, kind, area, disclosure]
changelog:
  form: kubernetes
publisher:
  name: krel
  dropped_by: [/release-note-none]
rules:
  action-unclear: warning
  component-prefix: warning
  deprecation-unclear: suggestion
  maybe-action-required: suggestion
  lost-by-prow: warning
  missing-article: suggestion
  now-opening: suggestion
  term-spelling: warning
style:
  tense: past
  capital: upper
  final_period: require
  backticks: code
  versions: with-v
  version_format: code
  prefix_format: code
  substitutions:
    e.g.: for example,
    e.g.,: for example,
  template_text:
    - Does this PR introduce
    - What this PR does
    - What this PR does/why
    - Which issue(s) this PR
    - Special notes for your reviewer
    - Additional documentation e.g.
  # Tools and components are code; API kinds and feature stages are capitalised and plain.
  terms:
    Kubernetes: plain
    Alpha: plain
    Beta: plain
    GA: plain
    etcd: plain
    containerd: plain
    Pod: plain
    Pods: plain
    ClusterRole: plain
    ConfigMap: plain
    CronJob: plain
    CustomResourceDefinition: plain
    DaemonSet: plain
    EndpointSlice: plain
    HorizontalPodAutoscaler: plain
    NetworkPolicy: plain
    PersistentVolume: plain
    PersistentVolumeClaim: plain
    PodDisruptionBudget: plain
    ReplicaSet: plain
    ResourceClaim: plain
    ResourceQuota: plain
    ResourceSlice: plain
    ServiceAccount: plain
    StatefulSet: plain
    StorageClass: plain
    client-go: code
    cloud-controller-manager: code
    kube-apiserver: code
    kube-controller-manager: code
    kube-proxy: code
    kube-scheduler: code
    kubeadm: code
    kubectl: code
    kubelet: code
    kubeadm init: code
    kubeadm join: code
    kubeadm reset: code
    kubeadm upgrade: code
    kubectl annotate: code
    kubectl apply: code
    kubectl attach: code
    kubectl cordon: code
    kubectl cp: code
    kubectl create: code
    kubectl debug: code
    kubectl delete: code
    kubectl describe: code
    kubectl diff: code
    kubectl drain: code
    kubectl edit: code
    kubectl exec: code
    kubectl explain: code
    kubectl expose: code
    kubectl get: code
    kubectl label: code
    kubectl logs: code
    kubectl patch: code
    kubectl port-forward: code
    kubectl replace: code
    kubectl rollout: code
    kubectl run: code
    kubectl scale: code
    kubectl taint: code
    kubectl top: code
    kubectl wait: code
