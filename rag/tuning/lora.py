"""Learns a low-rank change (LoRA) to a model that judges pairs of texts."""

from collections.abc import Sequence

import numpy as np
import torch  # type: ignore[import-not-found, unused-ignore]
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer
from torch.nn import functional  # type: ignore[import-not-found, unused-ignore]

from core.model_files import model_file

_RANK = 16
_WARM_UP = 0.08
_REPORT_EVERY = 50


class LowRankModel:
    def __init__(self, model: str, norm_epsilon: float) -> None:
        stored = load_file(model_file(model, "model.safetensors"))
        self.weights = {name: torch.from_numpy(values).float() for name, values in stored.items()}
        self.changes: dict[str, torch.Tensor] = {}
        self.tokenizer = Tokenizer.from_file(str(model_file(model, "tokenizer.json")))
        self.tokenizer.enable_padding()
        self._norm_epsilon = norm_epsilon

    def let_change(self, name: str) -> None:
        outputs, inputs = self.weights[name].shape
        self.changes[f"{name}.down"] = (torch.randn(_RANK, inputs) / inputs**0.5).requires_grad_()
        self.changes[f"{name}.up"] = torch.zeros(outputs, _RANK, requires_grad=True)

    def encode(self, pairs: Sequence[tuple[str, str]], *parts: str) -> list[torch.Tensor]:
        encoded = self.tokenizer.encode_batch([tuple(pair) for pair in pairs])
        return [torch.tensor([getattr(each, part) for each in encoded]) for part in parts]

    def after_attention(self, layer: str, attended: torch.Tensor, states: torch.Tensor) -> torch.Tensor:
        attended = self.dense(f"{layer}.attention.output.dense", attended)
        states = self.norm(f"{layer}.attention.output", attended + states)
        widened = functional.gelu(self.dense(f"{layer}.intermediate.dense", states))
        return self.norm(f"{layer}.output", self.dense(f"{layer}.output.dense", widened) + states)

    def dense(self, name: str, states: torch.Tensor) -> torch.Tensor:
        result = functional.linear(states, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"])
        if (down := self.changes.get(f"{name}.weight.down")) is not None:
            result = result + states @ down.T @ self.changes[f"{name}.weight.up"].T
        return result

    def norm(self, name: str, states: torch.Tensor) -> torch.Tensor:
        weight, bias = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(states, weight.shape, weight, bias, self._norm_epsilon)

    def stored(self) -> dict[str, NDArray[np.float16]]:
        return {name: change.detach().half().numpy() for name, change in self.changes.items()}


class Trainer:
    def __init__(self, model: LowRankModel, learning_rate: float) -> None:
        self._changes = list(model.changes.values())
        self._rate = learning_rate
        self._optimizer = torch.optim.AdamW(self._changes, learning_rate)
        self._losses: list[float] = []

    def step(self, log_odds: torch.Tensor, labels: Sequence[float], done: float) -> None:
        """`done` is the part of the work that is behind, from 0 to 1."""
        self._optimizer.param_groups[0]["lr"] = self._rate * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
        loss = functional.binary_cross_entropy_with_logits(log_odds, torch.tensor(labels).float())
        self._optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._changes, 1)
        self._optimizer.step()
        self._losses.append(loss.item())
        if len(self._losses) % _REPORT_EVERY == 0:
            print(f"{done:.0%}: loss {np.mean(self._losses[-_REPORT_EVERY:]):.3f}", flush=True)
