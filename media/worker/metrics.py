"""A worker's Prometheus metrics."""

from prometheus_client import Counter, Gauge, Histogram

_BUCKETS = (0.002, 0.01, 0.025, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 1, 2, 5)

LINES = Gauge("banker_media_lines", "Calls on this worker.")
CAPACITY = Gauge("banker_media_capacity", "Calls that this worker takes at once.")
REFUSED = Counter("banker_media_lines_refused_total", "Lines that were refused.", ["reason"])
QUEUED = Gauge("banker_media_queued", "Work that is waiting.", ["work"])
WAIT = Histogram("banker_media_wait_seconds", "How long work waited.", ["work"], buckets=_BUCKETS)
RUN = Histogram("banker_media_run_seconds", "How long work ran.", ["work"], buckets=_BUCKETS)
FIRST_AUDIO = Histogram("banker_media_first_audio_seconds", "From text to its first audio.", buckets=_BUCKETS)
DROPPED_PARTIALS = Counter("banker_media_partials_dropped_total", "Partial transcripts that were shed.")
RETRIES = Counter("banker_media_recognition_retries_total", "Utterances that needed a second attempt.")
NOISY = Counter("banker_media_noisy_finals_total", "Final transcripts of speech over a loud background.")
LATE_AUDIO = Counter("banker_media_late_audio_total", "Chunks of speech that were made after they were due.")
KEPT_AUDIO = Gauge("banker_media_kept_audio_bytes", "Audio of stock wording that is kept.")
FAILURES = Counter("banker_media_failures_total", "Requests that failed.", ["request"])
