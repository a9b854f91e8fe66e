"""Turns a BERT cross-encoder into an 8-bit ONNX graph."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto

from core.model_files import ModelUnavailable
from core.onnx_graph import FUSED
from rag.models.graph_builder import GraphBuilder


def write_graph(model: str, path: Path, changes: Path | None = None) -> None:
    """The graph takes one pair's `ids` and `types`, and gives its logit."""
    graph = GraphBuilder(model, "ids", "types", changes=changes)
    if graph.config.get("architectures") != ["BertForSequenceClassification"]:
        raise ModelUnavailable(f"The reranker {model} is not a BERT cross-encoder.")
    states = _embeddings(graph)
    layers = graph.config["num_hidden_layers"]
    for layer in range(layers):
        states = _layer(graph, f"bert.encoder.layer.{layer}", states, is_last=layer == layers - 1)
    pooled = graph.node("Tanh", graph.exact_dense("bert.pooler.dense", states))
    graph.save(path, {"logit": graph.exact_dense("classifier", pooled)})


def _embeddings(graph: GraphBuilder) -> str:
    def table(kind: str) -> NDArray[np.float32]:
        return graph.weights(f"bert.embeddings.{kind}_embeddings.weight")

    halved = graph.node("Gather", table("word").astype(np.float16), "ids")
    words = graph.node("Cast", halved, to=TensorProto.FLOAT)
    positions = graph.node("Slice", table("position"), np.array([0]), graph.node("Shape", "ids", start=1))
    types = graph.node("Gather", table("token_type"), "types")
    return graph.add_and_norm("bert.embeddings", graph.node("Add", words, positions), types)


def _layer(graph: GraphBuilder, name: str, states: str, is_last: bool) -> str:
    # Only the first token is classified, so the last layer works out no other.
    kept = graph.node("Gather", states, np.array([0]), axis=1) if is_last else states
    attention = graph.node(
        "MultiHeadAttention",
        graph.dense(f"{name}.attention.self.query", kept),
        graph.dense(f"{name}.attention.self.key", states),
        graph.dense(f"{name}.attention.self.value", states),
        num_heads=graph.config["num_attention_heads"],
        domain=FUSED,
    )
    attended = graph.dense(f"{name}.attention.output.dense", attention)
    states = graph.add_and_norm(f"{name}.attention.output", attended, kept)
    return graph.feed_forward(name, states, graph.dense, graph.dense)
