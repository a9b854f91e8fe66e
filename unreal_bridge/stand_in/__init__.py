"""A stand-in for a packaged Unreal build. It speaks the same protocols, and draws a cartoon."""
