"""Turns an MPNet sentence model into an 8-bit ONNX graph: python -m rag.models.embedder_graph MODEL FILE."""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from core.embedder import MAX_TOKENS
from core.onnx_graph import FUSED
from rag.models.graph_builder import GraphBuilder

_FIRST_POSITION = 2
_FARTHEST_DISTANCE = 128


def write_graph(model: str, path: Path) -> None:
    """The graph takes one text's `ids`, and gives the mean of its tokens' states."""
    graph = GraphBuilder(model, "ids")
    length = graph.node("Shape", "ids", start=1)
    states = _embeddings(graph, length)
    bias = _distance_bias(graph, length)
    for layer in range(graph.config["num_hidden_layers"]):
        states = _layer(graph, f"encoder.layer.{layer}", states, bias)
    mean = graph.node("ReduceMean", states, axes=[1], keepdims=0)
    graph.save(path, {"mean": mean})


def _embeddings(graph: GraphBuilder, length: str) -> str:
    words = graph.word_embeddings("embeddings")
    positions = graph.weights("embeddings.position_embeddings.weight")[_FIRST_POSITION:][:MAX_TOKENS]
    return graph.add_and_norm("embeddings", words, graph.node("Slice", positions, np.array([0]), length))


def _distance_bias(graph: GraphBuilder, length: str) -> str:
    """What each head adds to its attention for the distance between two tokens."""
    by_bucket = graph.weights("encoder.relative_attention_bias.weight")
    table = by_bucket[_buckets(len(by_bucket))].transpose(2, 0, 1)[None]
    ends = graph.node("Concat", length, length, axis=0)
    return graph.node("Slice", table, np.array([0, 0]), ends, np.array([2, 3]))


def _buckets(count: int) -> NDArray[np.int64]:
    """Half are for each direction. Short distances have one each, and longer ones share on a log scale."""
    offsets = np.arange(MAX_TOKENS) - np.arange(MAX_TOKENS)[:, None]
    distances, half, exact = np.abs(offsets), count // 2, count // 4
    steps = np.log2(np.maximum(distances, exact) / exact) / np.log2(_FARTHEST_DISTANCE / exact) * exact
    shared = np.minimum(exact + steps.astype(np.int64), half - 1)
    return np.asarray(np.where(distances < exact, distances, shared) + half * (offsets > 0), np.int64)


def _layer(graph: GraphBuilder, name: str, states: str, bias: str) -> str:
    projected = [graph.dense(f"{name}.attention.attn.{part}", states) for part in "qkv"]
    heads = graph.config["num_attention_heads"]
    attention = graph.node("MultiHeadAttention", *projected, "", "", bias, num_heads=heads, domain=FUSED)
    attended = graph.dense(f"{name}.attention.attn.o", attention)
    states = graph.add_and_norm(f"{name}.attention", attended, states)
    # Narrowed by `dense`, a vector's cosine with the full model's falls from 0.99 to 0.9.
    return graph.feed_forward(name, states, graph.dense, graph.blockwise_dense)


if __name__ == "__main__":
    write_graph(sys.argv[1], Path(sys.argv[2]))
