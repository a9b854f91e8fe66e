"""Sound and face: voice activity, recognition, speech; the worker that runs them and its client."""

import os

# Read when CTranslate2 loads. By default its idle threads spin for milliseconds, on cores that speech
# and the gateway need. This is long enough to bridge the gaps within one recognition.
os.environ.setdefault("GOMP_SPINCOUNT", "3000")
