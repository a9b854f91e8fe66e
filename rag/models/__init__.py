"""The embedder, the reranker and the verifier, as 8-bit ONNX graphs."""
