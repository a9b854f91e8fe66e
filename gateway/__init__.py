"""The outside edge: HTTP, WebSocket, WebRTC, tokens and limits."""
