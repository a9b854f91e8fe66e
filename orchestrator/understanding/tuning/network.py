"""The encoder in PyTorch, and its loss."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch  # type: ignore[import-not-found, unused-ignore]
from numpy.typing import NDArray
from safetensors.numpy import load_file
from torch.nn import functional  # type: ignore[import-not-found, unused-ignore]

from core.onnx_graph import row_scales
from orchestrator.understanding import outputs
from orchestrator.understanding.encoder_graph import HEADS, LAYERS, NORM_EPSILON
from orchestrator.understanding.labelled import LabelledRequest
from orchestrator.understanding.labels import ACTS, ASKED, INTENTS, MARKS
from orchestrator.understanding.tuning.targets import IGNORED, Target

_DROPOUT = 0.1
_SMOOTHING = 0.03
_LARGEST_WEIGHT = 63
_RARE_MARK_LOGIT = -4.0
MARK_WEIGHT = 3.0
"""Of a mark that is there, against one that isn't. Most are in one example of hundreds."""


class TunableEncoder:
    def __init__(self, base: Path, word_embeddings: Sequence[NDArray[Any]], device: str) -> None:
        # Several times faster where the processor has bfloat16, and far slower where it is emulated.
        self._has_bfloat16 = device == "cuda" or torch.cpu._is_avx512_bf16_supported()
        stored = {name: values.astype(np.float32) for name, values in load_file(base).items()}
        table, scale, zero = word_embeddings
        self._words = torch.tensor((table.astype(np.float32) - zero) * scale, device=device)
        width = table.shape[1]
        head_bias = np.zeros(outputs.WIDTH, np.float32)
        head_bias[outputs.MARK] = _RARE_MARK_LOGIT
        start = {
            **{name: each for name, each in stored.items() if "encoder." in name or "LayerNorm" in name},
            "positions": stored["embeddings.position_embeddings.weight"][: outputs.MOST_TOKENS],
            # It stands where BERT adds the kind of segment.
            "asked": np.tile(stored["embeddings.token_type_embeddings.weight"][0], (len(ASKED), 1)),
            "head.weight": np.zeros((outputs.WIDTH, width), np.float32),
            "head.bias": head_bias,
        }
        self.weights = {
            name: torch.tensor(values, device=device, requires_grad=True) for name, values in start.items()
        }

        self._base = {
            name: each.detach().clone() for name, each in self.weights.items() if "encoder." in name
        }

    def pull_back(self, share: float) -> None:
        """Toward the base model, which knows words that no example has."""
        for name, base in self._base.items():
            self.weights[name].data.lerp_(base, share)

    def resume(self, tuned: Path) -> None:
        stored = {name: values.astype(np.float32) for name, values in load_file(tuned).items()}
        for name, tensor in self.weights.items():
            values = stored[name]
            if _is_rounded(name, values):
                values = values * stored[name.replace("weight", "scales")][:, None]
            # Marks that were added since are the head's last rows, and start afresh.
            tensor.data[: len(values)].copy_(torch.from_numpy(values))

    def loss(self, batch: Sequence[Target]) -> tuple[torch.Tensor, list[bool]]:
        """And for each turn, whether any of its labels was missed."""
        ids, places, tags, members = (
            self._padded([getattr(each, part) for each in batch])
            for part in ("ids", "places", "tags", "members")
        )
        with torch.autocast(ids.device.type, torch.bfloat16, enabled=self._has_bfloat16):
            states = self._states(ids, self._tensor([each.asked for each in batch]), _DROPOUT)
            scores = self._dense("head", functional.dropout(states, _DROPOUT)).float()
        judged = [
            (row, number, request)
            for row, each in enumerate(batch)
            for number, request in enumerate(each.requests)
            if number in each.members
        ]
        rows, numbers, requests = zip(*judged, strict=True)
        shares = (members[self._tensor(rows)] == self._tensor(numbers)[:, None]).float()
        pooled = torch.einsum("rt,rts->rs", shares / shares.sum(1, keepdim=True), scores[self._tensor(rows)])
        intents = self._tensor([INTENTS.index(each.intent) for each in requests])
        acts = self._tensor([ACTS.index(each.act) for each in requests])
        marks = self._tensor([[float(mark in each.marks) for mark in MARKS] for each in requests])
        tokens = scores.flatten(0, 1)
        of_requests = (
            (pooled[:, outputs.INTENT].argmax(1) != intents)
            | (pooled[:, outputs.ACT].argmax(1) != acts)
            | ((pooled[:, outputs.MARK] > 0) != (marks > 0)).any(1)
        )
        missed = ((scores[..., outputs.TAG].argmax(2) != tags) & (tags != IGNORED)).any(1)
        missed[self._tensor(rows)[of_requests]] = True
        loss = (
            functional.cross_entropy(pooled[:, outputs.INTENT], intents, label_smoothing=_SMOOTHING)
            + functional.cross_entropy(pooled[:, outputs.ACT], acts, label_smoothing=_SMOOTHING)
            + functional.binary_cross_entropy_with_logits(
                pooled[:, outputs.MARK], marks, pos_weight=self._tensor([MARK_WEIGHT])
            )
            * len(MARKS)
            + 3 * functional.cross_entropy(tokens[:, outputs.TAG], tags.flatten())
            + 5 * functional.cross_entropy(tokens[:, outputs.PLACE], places.flatten())
        )
        return loss, missed.tolist()

    def pooled_states(self, batch: Sequence[Target]) -> list[tuple[LabelledRequest, NDArray[np.float32]]]:
        """What the head sees of each request."""
        ids, asked = self._padded([each.ids for each in batch]), self._tensor([each.asked for each in batch])
        with torch.no_grad(), torch.autocast(ids.device.type, torch.bfloat16, enabled=self._has_bfloat16):
            states = self._states(ids, asked, dropout=0).float().cpu().numpy()
        return [
            (request, states[row, np.flatnonzero(np.equal(each.members, number))].mean(axis=0))
            for row, each in enumerate(batch)
            for number, request in enumerate(each.requests)
            if number in each.members
        ]

    def stored(self) -> dict[str, NDArray[Any]]:
        """The matrices are rounded as the graph will round them."""
        found: dict[str, NDArray[Any]] = {}
        for name, tensor in self.weights.items():
            values = tensor.detach().cpu().numpy()
            if _is_rounded(name, values):
                found[name.replace("weight", "scales")] = scales = row_scales(values, _LARGEST_WEIGHT)
                found[name] = np.round(values / scales[:, None]).astype(np.int8)
            else:
                found[name] = values.astype(np.float16)
        return found

    def _states(self, ids: torch.Tensor, asked: torch.Tensor, dropout: float) -> torch.Tensor:
        """Only attention sees the padding, which would otherwise be a third of the work."""
        mask = ids != IGNORED
        rows, positions = mask.nonzero(as_tuple=True)
        places = rows * ids.shape[1] + positions

        def padded(states: torch.Tensor) -> torch.Tensor:
            return (
                states.new_zeros(ids.numel(), states.shape[1])
                .index_copy(0, places, states)
                .unflatten(0, ids.shape)
            )

        extras = self.weights["positions"].index_select(0, positions) + self.weights["asked"].index_select(
            0, asked[rows]
        )
        states = functional.dropout(self._norm("embeddings", self._words[ids[mask]] + extras), dropout)
        for name in (f"encoder.layer.{layer}" for layer in range(LAYERS)):
            query, key, value = (
                padded(self._dense(f"{name}.attention.self.{part}", states))
                .unflatten(-1, (HEADS, -1))
                .transpose(1, 2)
                for part in ("query", "key", "value")
            )
            attention = _attention(query, key, value, mask)
            attended = attention.transpose(1, 2).reshape(ids.numel(), -1).index_select(0, places)
            states = self._output(f"{name}.attention.output", attended, states, dropout)
            widened = functional.gelu(self._dense(f"{name}.intermediate.dense", states))
            states = self._output(f"{name}.output", widened, states, dropout)
        return padded(states)

    def _output(self, name: str, states: torch.Tensor, skipped: torch.Tensor, dropout: float) -> torch.Tensor:
        return self._norm(name, functional.dropout(self._dense(f"{name}.dense", states), dropout) + skipped)

    def _dense(self, name: str, states: torch.Tensor) -> torch.Tensor:
        return functional.linear(states, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"])

    def _norm(self, name: str, states: torch.Tensor) -> torch.Tensor:
        gain, bias = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(states, gain.shape, gain, bias, NORM_EPSILON)

    def _padded(self, rows: Sequence[list[int]]) -> torch.Tensor:
        longest = max(map(len, rows))
        return self._tensor([row + [IGNORED] * (longest - len(row)) for row in rows])

    def _tensor(self, values: Sequence[Any]) -> torch.Tensor:
        return torch.tensor(values, device=self._words.device)


def _attention(
    query: torch.Tensor, key: torch.Tensor, value: torch.Tensor, mask: torch.Tensor
) -> torch.Tensor:
    """Written out in float32: on a processor, PyTorch's own is several times slower for turns this short."""
    with torch.autocast(query.device.type, enabled=False):
        scores = query.float() @ key.float().mT / query.shape[-1] ** 0.5
        return scores.masked_fill(~mask[:, None, None], -torch.inf).softmax(-1) @ value.float()


def _is_rounded(name: str, values: NDArray[Any]) -> bool:
    return "encoder." in name and values.ndim == 2
