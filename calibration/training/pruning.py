"""Cut a trained network down to fewer channels, refitting each layer to make up for what it lost."""

from collections.abc import Sequence

import torch
from torch.nn import functional

from calibration.training.chance import Array
from calibration.training.networks import Layer, Shape, Tensor, convolved, padded

_MOST_PATCHES, _RIDGE = 30_000, 1e-3


def _samples(inputs: Tensor, outputs: Tensor, shape: Shape) -> tuple[Tensor, Tensor]:
    """What a convolution sees at each place, and what it should give there: one row a place."""
    _, kernel, stride, padding = shape
    pictures = max(1, _MOST_PATCHES // outputs[0, 0].numel())
    patches = functional.unfold(padded(inputs[:pictures], padding), kernel, stride=stride)
    return patches.transpose(1, 2).flatten(0, 1), outputs[:pictures].flatten(2).transpose(1, 2).flatten(0, 1)


def _refit(patches: Tensor, wanted: Tensor, channels: int, keep: int) -> tuple[list[int], Tensor, Tensor]:
    """Least squares on the `keep` channels that do it best, by dropping the least missed one at a time."""
    centred, taps = patches - patches.mean(0), patches.shape[1] // channels
    gram, cross = (centred.T @ centred).double(), (centred.T @ wanted).double()
    gram += torch.eye(len(gram)) * gram.diagonal().mean() * _RIDGE
    kept = list(range(channels))
    while True:
        columns = (torch.tensor(kept)[:, None] * taps + torch.arange(taps)).flatten()
        inverse = torch.linalg.inv(gram[columns][:, columns])
        weight = inverse @ cross[columns]
        if len(kept) == keep:
            weight = weight.float()
            return kept, weight.T, wanted.mean(0) - patches.mean(0)[columns] @ weight
        blocks = inverse.reshape(len(kept), taps, len(kept), taps).diagonal(0, 0, 2).permute(2, 0, 1)
        parts = weight.reshape(len(kept), taps, -1)
        del kept[int((parts * torch.linalg.solve(blocks, parts)).sum((1, 2)).argmin())]


def pruned(layers: Sequence[Layer], shapes: Sequence[Shape], pictures: Array) -> list[Layer]:
    """`layers` with the channels of `shapes`, acting on `pictures` as nearly as they can as before."""
    shapes = [*shapes, (len(layers[-1][1]), 1, 1, 0)]
    whole = convolved(torch.from_numpy(pictures).permute(0, 3, 1, 2), layers[0], shapes[0])
    slim, result = whole, [layers[0]]
    for layer, before, shape in zip(layers[1:], shapes, shapes[1:], strict=False):
        whole, slim = convolved(whole.relu(), layer, shape), slim.relu()
        kept, weight, bias = _refit(*_samples(slim, whole, shape), slim.shape[1], before[0])
        result[-1] = result[-1][0][kept], result[-1][1][kept]
        result.append((weight.reshape(len(bias), len(kept), shape[1], shape[1]), bias))
        slim = convolved(slim[:, kept], result[-1], shape)
    return result
