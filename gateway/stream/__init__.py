"""A session's live stream, over WebSocket or WebRTC."""
