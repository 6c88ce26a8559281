"""The two networks' shapes, their training loop, and their export for OpenCV."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import onnx
import torch
from torch import nn
from torch.nn import functional

from calibration.training.chance import Array
from pigtable.vision.judge import OUTPUTS

Model: TypeAlias = Any
Tensor: TypeAlias = Any

# Channels, kernel, stride and padding. Plain convolutions load in every OpenCV from 4.6 on.
FINDER = [(16, 4, 2, 1), (32, 3, 2, 1), (48, 3, 2, 1), (48, 3, 1, 1), (48, 3, 1, 1), (48, 3, 1, 1)], 4
JUDGE = (
    [
        *[(32, 4, 2, 1), (32, 3, 1, 1), (64, 3, 2, 1), (64, 3, 1, 1)],
        *[(96, 3, 2, 1), (96, 3, 1, 1), (96, 3, 2, 1), (96, 3, 1, 0)],
    ],
    OUTPUTS,
)
# The spread at which a kernel's weights settle in training. Much less, and each step would be too large.
_SETTLED = 0.06


def build(layers: list[tuple[int, int, int, int]], outputs: int) -> Model:
    modules, before = [], 3
    for channels, kernel, stride, padding in layers:
        modules += [nn.Conv2d(before, channels, kernel, stride, padding, bias=False)]
        modules += [nn.BatchNorm2d(channels), nn.ReLU(inplace=True)]
        before = channels
    return nn.Sequential(*modules, nn.Conv2d(before, outputs, 1)).to(memory_format=torch.channels_last)


def resume(model: Model, path: Path, pictures: Array) -> None:
    """Take up exported weights. `pictures` give each batch normalisation back what was folded away."""
    stored = [torch.tensor(onnx.numpy_helper.to_array(each)) for each in onnx.load(path).graph.initializer]
    features = torch.from_numpy(pictures).permute(0, 3, 1, 2)
    for at, weight, bias in zip(range(0, len(model) - 1, 3), stored[::2], stored[1::2], strict=False):
        convolution, normalisation = model[at], model[at + 1]
        features = functional.conv2d(features, weight, bias, convolution.stride, convolution.padding)
        normalisation.weight.data, normalisation.bias.data = torch.std_mean(features, (0, 2, 3))
        convolution.weight.data[:] = weight * _SETTLED / (weight.std((1, 2, 3), keepdim=True) + 1e-9)
        features = features.relu()
    model[-1].weight.data[:], model[-1].bias.data[:] = stored[-2:]


def predict(model: Model, pictures: Array) -> Tensor:
    # bfloat16 nearly doubles the speed where the processor has it, and crawls where it has not.
    with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
        features = model[:-1](torch.from_numpy(pictures).permute(0, 3, 1, 2))
    return model[-1](features.float())


def _orthogonalised(kernel: Tensor) -> Tensor:
    """Muon's step, the size of Adam's. torch's own is in bfloat16, which crawls on many processors."""
    matrix = kernel.flatten(1) / (kernel.norm() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix.view(kernel.shape) * 0.2 * matrix.shape[1] ** 0.5


def fit(name: str, model: Model, steps: int, loss_at: Callable[[int], Tensor], resumed: bool = False) -> None:
    """Muon for the inner convolutions, as it needs fewer steps than Adam; Adam for the rest."""
    kernels = [module.weight for module in model[1:-1] if isinstance(module, nn.Conv2d)]
    momenta = [torch.zeros_like(kernel) for kernel in kernels]
    others = [weight for weight in model.parameters() if all(weight is not kernel for kernel in kernels)]
    pace = 0.6 if resumed else 1
    optimisers = [
        torch.optim.SGD(kernels, lr=0.003 * pace, weight_decay=0.08),
        torch.optim.AdamW(others, lr=0.004 * pace, weight_decay=0.01),
    ]
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(
            each, lambda step: min((step + 1) / 60, 1, 1.4 * (1 - step / steps))
        )
        for each in optimisers
    ]
    losses = []
    for step in range(steps):
        model.zero_grad()
        loss = loss_at(step)
        loss.backward()
        for momentum, kernel in zip(momenta, kernels, strict=True):
            momentum.lerp_(kernel.grad, 0.05)
            kernel.grad.copy_(_orthogonalised(kernel.grad.lerp(momentum, 0.95)))
        for each in (*optimisers, *schedules):
            each.step()
        losses.append(loss.item())
        if (step + 1) % 250 == 0:
            minutes = time.process_time() / 60
            print(
                f"{name} {step + 1}/{steps}: loss {np.mean(losses[-250:]):.4f}, {minutes:.1f} CPU min",
                flush=True,
            )
    model.eval()


def export(model: Model, path: Path) -> None:
    """Write ONNX opset 11, with each batch normalisation folded into its convolution."""
    convolutions = [
        nn.utils.fuse_conv_bn_eval(model[at], model[at + 1]) for at in range(0, len(model) - 1, 3)
    ]
    nodes, weights, source = [], [], "picture"
    for index, layer in enumerate([*convolutions, model[-1]]):
        names = [f"weight{index}", f"bias{index}"]
        for name, values in zip(names, (layer.weight, layer.bias), strict=True):
            weights.append(onnx.numpy_helper.from_array(values.detach().contiguous().numpy(), name))
        shape = {"kernel_shape": layer.kernel_size, "strides": layer.stride, "pads": layer.padding * 2}
        nodes.append(onnx.helper.make_node("Conv", [source, *names], [source := f"conv{index}"], **shape))
        if index < len(convolutions):
            nodes.append(onnx.helper.make_node("Relu", [source], [source := f"relu{index}"]))
    describe, real = onnx.helper.make_tensor_value_info, onnx.TensorProto.FLOAT
    ends = (
        [describe("picture", real, [1, 3, "h", "w"])],
        [describe(source, real, [1, len(layer.bias), "y", "x"])],
    )
    graph = onnx.helper.make_graph(nodes, path.stem, *ends, weights)
    onnx.save(
        onnx.helper.make_model(graph, ir_version=6, opset_imports=[onnx.helper.make_opsetid("", 11)]), path
    )
