"""A Parakeet of two narrow layers with random weights, and its encoder in plain arithmetic."""

import json

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from safetensors.numpy import save_file
from tokenizers import Tokenizer, decoders, models, pre_tokenizers

BANDS, WIDTH, HEADS, LAYERS, KERNEL, CHANNELS, NARROW = 16, 256, 4, 2, 3, 4, 32
LOGITS = {"▁да": 20, "▁tiny": 18, "▁Smyth": 17}
"""Whatever it hears, it scores its three words so, and each lasts four frames."""


def write_tiny_parakeet(folder):
    """Returns its tensors."""
    shapes = {
        "encoder.subsampling.linear": (WIDTH, CHANNELS * BANDS // 8),
        "encoder_projector": (NARROW, WIDTH),
    }
    shapes |= {f"encoder.subsampling.layers.{n}": (CHANNELS, 1, 3, 3) for n in (0, 2, 5)}
    shapes |= {f"encoder.subsampling.layers.{n}": (CHANNELS, CHANNELS, 1, 1) for n in (3, 6)}
    shapes |= {"decoder.embedding": (len(LOGITS) + 1, NARROW), "decoder.decoder_projector": (NARROW, NARROW)}
    chance, tensors = np.random.default_rng(0), {}
    for layer in (f"encoder.layers.{n}" for n in range(LAYERS)):
        square = [f"self_attn.{kind}_proj" for kind in ("q", "k", "v", "o", "relative_k")]
        square += [f"feed_forward{half}.linear{n}" for half in (1, 2) for n in (1, 2)]
        shapes |= {f"{layer}.{name}": (WIDTH, WIDTH) for name in square}
        shapes |= {f"{layer}.conv.pointwise_conv{n}": (WIDTH * (3 - n), WIDTH, 1) for n in (1, 2)}
        shapes[f"{layer}.conv.depthwise_conv"] = (WIDTH, 1, KERNEL)
        norms = [f"norm_{name}" for name in ("feed_forward1", "feed_forward2", "self_att", "conv", "out")]
        for name in (*norms, "conv.norm"):
            tensors[f"{layer}.{name}.weight"] = chance.uniform(0.5, 1.5, WIDTH)
            tensors[f"{layer}.{name}.bias"] = chance.normal(0, 0.2, WIDTH)
        tensors[f"{layer}.conv.norm.running_mean"] = chance.normal(0, 0.3, WIDTH)
        tensors[f"{layer}.conv.norm.running_var"] = chance.uniform(0.2, 1, WIDTH)
        for kind in "uv":
            tensors[f"{layer}.self_attn.bias_{kind}"] = chance.normal(0, 2, (HEADS, WIDTH // HEADS))
    for name, shape in shapes.items():
        tensors[f"{name}.weight"] = chance.normal(0, (2 / np.prod(shape[1:])) ** 0.5, shape)
        tensors[f"{name}.bias"] = chance.normal(0, 0.1, shape[0])
    for name in ("ih_l0", "hh_l0"):
        tensors[f"decoder.lstm.weight_{name}"] = chance.normal(0, 0.3, (4 * NARROW, NARROW))
        tensors[f"decoder.lstm.bias_{name}"] = chance.normal(0, 0.3, 4 * NARROW)
    tensors["joint.head.bias"] = np.array([*LOGITS.values(), 0, 0, 1])  # then the blank, and two durations
    tensors["joint.head.weight"] = np.zeros((len(LOGITS) + 3, NARROW))
    save_file(
        {name: tensor.astype(np.float32) for name, tensor in tensors.items()}, folder / "model.safetensors"
    )

    encoder = {"hidden_size": WIDTH, "num_attention_heads": HEADS, "num_hidden_layers": LAYERS}
    encoder |= {"num_mel_bins": BANDS, "conv_kernel_size": KERNEL}
    config = {"model_type": "parakeet_tdt", "encoder_config": encoder, "blank_token_id": len(LOGITS)}
    config |= {"durations": [0, 4], "num_decoder_layers": 1, "decoder_hidden_size": NARROW}
    (folder / "config.json").write_text(json.dumps(config))
    tokenizer = Tokenizer(models.WordLevel({piece: n for n, piece in enumerate(LOGITS)}, unk_token="▁да"))
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.Metaspace(), decoders.Metaspace()
    tokenizer.save(str(folder / "tokenizer.json"))
    return tensors


def sigmoid(values):
    return 1 / (1 + np.exp(-values))


def encode(tensors, mel):
    image = mel[np.newaxis]
    for n in (0, 2, 3, 5, 6):
        weight, bias = (tensors[f"encoder.subsampling.layers.{n}.{part}"] for part in ("weight", "bias"))
        if n in (3, 6):
            image = np.einsum("oc,ctf->otf", weight[..., 0, 0], image)
        else:
            patches = sliding_window_view(np.pad(image, [(0, 0), (1, 1), (1, 1)]), (3, 3), (1, 2))[
                :, ::2, ::2
            ]
            image = (patches * weight[:, np.newaxis]).sum(axis=(3, 4))
        image = (image + bias[:, np.newaxis, np.newaxis]).clip(min=-np.inf if n in (2, 5) else 0)
    states = np.hstack(image) @ tensors["encoder.subsampling.linear.weight"].T
    states += tensors["encoder.subsampling.linear.bias"]
    for n in range(LAYERS):
        prefix = f"encoder.layers.{n}."
        states = _conformer_block(
            {name.removeprefix(prefix): value for name, value in tensors.items()}, states
        )
    return states @ tensors["encoder_projector.weight"].T + tensors["encoder_projector.bias"]


def _conformer_block(tensors, states):
    def dense(values, name):
        return values @ tensors[f"{name}.weight"].squeeze().T

    def norm(values, name):
        standard = (values - values.mean(-1, keepdims=True)) / values.std(-1, keepdims=True)
        return standard * tensors[f"norm_{name}.weight"] + tensors[f"norm_{name}.bias"]

    def feed_forward(values, name):
        wide = dense(norm(values, name), f"{name}.linear1")
        return dense(wide * sigmoid(wide), f"{name}.linear2") / 2

    def by_head(values, kind):
        return dense(values, f"self_attn.{kind}_proj").reshape(*values.shape[:-1], HEADS, -1)

    states = states + feed_forward(states, "feed_forward1")

    queries, keys, values = (by_head(norm(states, "self_att"), kind) for kind in "qkv")
    places = np.arange(len(states))
    angles = np.subtract.outer(places, places)[..., np.newaxis] / 1e4 ** (np.arange(WIDTH) // 2 * 2 / WIDTH)
    distances = by_head(np.where(np.arange(WIDTH) % 2, np.cos(angles), np.sin(angles)), "relative_k")
    scores = np.einsum("ihd,jhd->hij", queries + tensors["self_attn.bias_u"], keys)
    scores += np.einsum("ihd,ijhd->hij", queries + tensors["self_attn.bias_v"], distances)
    shares = np.exp(scores / (WIDTH // HEADS) ** 0.5)
    attended = np.einsum("hij,jhd->ihd", shares / shares.sum(-1, keepdims=True), values)
    states = states + dense(attended.reshape(states.shape), "self_attn.o_proj")

    signal, gate = np.hsplit(dense(norm(states, "conv"), "conv.pointwise_conv1"), 2)
    windows = sliding_window_view(np.pad(signal * sigmoid(gate), [(1, 1), (0, 0)]), KERNEL, 0)
    filtered = (windows * tensors["conv.depthwise_conv.weight"][:, 0]).sum(-1) - tensors[
        "conv.norm.running_mean"
    ]
    filtered *= tensors["conv.norm.weight"] / tensors["conv.norm.running_var"] ** 0.5
    filtered += tensors["conv.norm.bias"]
    states = states + dense(filtered * sigmoid(filtered), "conv.pointwise_conv2")

    return norm(states + feed_forward(states, "feed_forward2"), "out")
