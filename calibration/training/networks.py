"""The full networks' shapes, their training loop, and their export for OpenCV."""

import itertools
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import onnx
import torch
from torch import nn
from torch.nn import functional

from calibration.training.chance import Array

Model: TypeAlias = Any
Tensor: TypeAlias = Any
# A convolution's weight and bias.
Layer: TypeAlias = tuple[Tensor, Tensor]
# Its channels, kernel, stride and padding. None pads only the far sides, as ONNX's SAME_UPPER does.
Shape: TypeAlias = tuple[int, int, int, int | None]

# Plain convolutions load in every OpenCV from 4.6 on.
FINDER: list[Shape] = [(16, 4, 2, 1), (32, 3, 2, None), (48, 3, 2, None), *[(48, 3, 1, 1)] * 3]
JUDGE: list[Shape] = [
    *[(32, 4, 2, 1), (32, 3, 1, 1), (64, 3, 2, None), (64, 3, 1, 1)],
    *[(96, 3, 2, None), (96, 3, 1, 1), (96, 3, 2, None), (96, 3, 1, 0)],
]
# The spread at which a kernel's weights settle in training. Much less, and each step would be too large.
_SETTLED = 0.06


def padded(features: Tensor, padding: int | None) -> Tensor:
    return functional.pad(features, (0, 1, 0, 1) if padding is None else (padding,) * 4)


def convolved(features: Tensor, layer: Layer, shape: Shape) -> Tensor:
    return functional.conv2d(padded(features, shape[3]), *layer, shape[2])


class _Convolution(nn.Conv2d):  # type: ignore[misc]
    def __init__(self, before: int, shape: Shape) -> None:
        super().__init__(before, *shape[:3], shape[3] or 0, bias=False)
        self.pads = shape[3]

    def forward(self, features: Tensor) -> Tensor:
        return super().forward(padded(features, None) if self.pads is None else features)


def build(layers: Sequence[Shape], outputs: int) -> Model:
    modules, before = [], 3
    for shape in layers:
        modules += [_Convolution(before, shape), nn.BatchNorm2d(shape[0]), nn.ReLU(inplace=True)]
        before = shape[0]
    return nn.Sequential(*modules, nn.Conv2d(before, outputs, 1)).to(memory_format=torch.channels_last)


def stored(path: Path) -> list[Layer]:
    """The layers of an exported network."""
    arrays = [torch.tensor(onnx.numpy_helper.to_array(each)) for each in onnx.load(path).graph.initializer]
    return list(zip(arrays[::2], arrays[1::2], strict=True))


def rewrite(path: Path, layers: list[Layer]) -> None:
    """Put other weights, of the same shapes, in an exported network."""
    model = onnx.load(path)
    for old, new in zip(model.graph.initializer, itertools.chain(*layers), strict=True):
        old.CopyFrom(onnx.numpy_helper.from_array(new.detach().numpy(), old.name))
    onnx.save(model, path)


def resume(model: Model, layers: list[Layer], pictures: Array) -> None:
    """Take up exported weights. `pictures` give each batch normalisation back what was folded away."""
    features = torch.from_numpy(pictures).permute(0, 3, 1, 2)
    for at, (weight, bias) in zip(range(0, len(model) - 1, 3), layers, strict=False):
        convolution, normalisation = model[at], model[at + 1]
        features = functional.conv2d(padded(features, convolution.pads), weight, bias, convolution.stride)
        normalisation.weight.data, normalisation.bias.data = torch.std_mean(features, (0, 2, 3))
        convolution.weight.data[:] = weight * _SETTLED / (weight.std((1, 2, 3), keepdim=True) + 1e-9)
        features = features.relu()
    model[-1].weight.data[:], model[-1].bias.data[:] = layers[-1]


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
        # OpenCV 4.6 would copy the features to pad them unevenly by number.
        pads = (
            {"auto_pad": "SAME_UPPER"} if getattr(layer, "pads", 0) is None else {"pads": layer.padding * 2}
        )
        shape = {"kernel_shape": layer.kernel_size, "strides": layer.stride, **pads}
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
