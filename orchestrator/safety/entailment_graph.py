"""Writes the entailment model as an 8-bit ONNX graph: python -m orchestrator.safety.entailment_graph FILE."""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from core.onnx_graph import FUSED
from orchestrator.safety.entailment_model import BASE_MODEL, CHANGES, MAX_TOKENS
from rag.models.graph_builder import GraphBuilder


def write_graph(path: Path) -> None:
    """The graph takes one pair's `ids`, and gives a logit for each label."""
    graph = GraphBuilder(BASE_MODEL, "ids", changes=CHANGES)
    distances = _Distances(graph)
    states = graph.norm("deberta.embeddings", graph.word_embeddings("deberta.embeddings"))
    layers = graph.config["num_hidden_layers"]
    for layer in range(layers):
        name = f"deberta.encoder.layer.{layer}"
        attended = _attention(graph, f"{name}.attention.self", states, distances)
        if layer == layers - 1:  # only the first token is classified
            attended, states = (
                graph.node("Gather", each, np.array([0]), axis=1) for each in (attended, states)
            )
        attended = graph.dense(f"{name}.attention.output.dense", attended)
        states = graph.add_and_norm(f"{name}.attention.output", attended, states)
        # Rounded as a whole, these two shift the log-odds enough to change verdicts.
        states = graph.feed_forward(name, states, graph.blockwise_dense, graph.blockwise_dense)
    pooled = graph.node("Gelu", graph.exact_dense("pooler.dense", states), domain=FUSED)
    graph.save(path, {"logits": graph.exact_dense("classifier", pooled)})


class _Distances:
    """DeBERTa's attention also compares each token with a vector for its distance from each other one."""

    def __init__(self, graph: GraphBuilder) -> None:
        self._graph = graph
        self._heads = graph.config["num_attention_heads"]
        self._vectors = _distance_vectors(graph)
        zero, one, most = np.array([0]), np.array([1]), np.array([MAX_TOKENS])
        length = graph.node("Shape", "ids", start=1)
        # A text of n tokens needs only the distances from 1 - n to n - 1.
        self._needed = graph.node("Sub", most, length), graph.node("Add", most - 1, length)
        places = graph.node("Slice", np.arange(MAX_TOKENS), zero, length)
        offsets = graph.node("Sub", graph.node("Unsqueeze", places, one), places)
        columns = graph.node("Add", offsets, graph.node("Sub", length, one))
        self._columns = graph.node("Expand", columns, np.array([1, self._heads, 1, 1]))

    def scores(self, tokens: str, projection: str, scale: float, *, backwards: bool = False) -> str:
        """By head, token and other token."""
        graph = self._graph
        vectors = self._vectors[::-1] if backwards else self._vectors
        projected = vectors @ graph.weights(f"{projection}.weight").T + graph.weights(f"{projection}.bias")
        table = (projected * scale).reshape(len(vectors), self._heads, -1).transpose(1, 2, 0)
        needed = graph.node("Slice", table.astype(np.float32), *self._needed, np.array([2]))
        by_head = graph.node("Reshape", tokens, np.array([1, -1, *table.shape[:2]]))
        by_distance = graph.node("MatMul", graph.node("Transpose", by_head, perm=[0, 2, 1, 3]), needed)
        return graph.node("GatherElements", by_distance, self._columns, axis=3)


def _distance_vectors(graph: GraphBuilder) -> NDArray[np.float32]:
    """Short distances have a vector each, and longer ones share on a log scale."""
    buckets, farthest = graph.config["position_buckets"], graph.config["max_position_embeddings"] - 1
    offsets, exact = np.arange(1 - MAX_TOKENS, MAX_TOKENS), buckets // 2
    steps = np.log(np.maximum(abs(offsets), exact) / exact) / np.log(farthest / exact) * (exact - 1)
    rows = np.sign(offsets) * (np.minimum(abs(offsets), exact) + np.ceil(steps).astype(int)) + buckets
    vectors = graph.weights("deberta.encoder.rel_embeddings.weight")[rows]
    spread = np.sqrt(vectors.var(axis=1, keepdims=True) + graph.config["layer_norm_eps"])
    normal = (vectors - vectors.mean(axis=1, keepdims=True)) / spread
    gain, shift = (graph.weights(f"deberta.encoder.LayerNorm.{part}") for part in ("weight", "bias"))
    return np.asarray(normal * gain + shift, np.float32)


def _attention(graph: GraphBuilder, name: str, states: str, distances: _Distances) -> str:
    heads = graph.config["num_attention_heads"]
    scale = (3 * graph.config["hidden_size"] / heads) ** -0.5
    query, key, value = (graph.dense(f"{name}.{part}_proj", states) for part in ("query", "key", "value"))
    of_queries = distances.scores(query, f"{name}.key_proj", scale)
    of_keys = distances.scores(key, f"{name}.query_proj", scale, backwards=True)
    bias = graph.node("Add", of_queries, graph.node("Transpose", of_keys, perm=[0, 1, 3, 2]))
    return graph.node(
        "MultiHeadAttention", query, key, value, "", "", bias, num_heads=heads, scale=scale, domain=FUSED
    )


if __name__ == "__main__":
    write_graph(Path(sys.argv[1]))
