"""Render nodes: Unreal instances, GPU slots, Pixel Streaming signalling and Live Link."""
