import torch

from outscope.models.neural.frozen import frozen_product


def test_the_product_is_exact_and_its_gradient_nearly():
    generator = torch.Generator().manual_seed(0)
    weight, x, bias, pull = (
        torch.randn(sizes, generator=generator) for sizes in ((96, 64), (30, 64), (96,), (30, 96))
    )
    pull[0] = 0  # as for padding
    y = frozen_product(weight)(x.requires_grad_(), bias.requires_grad_())
    y.backward(pull)
    assert torch.allclose(y, x @ weight.T + bias, atol=1e-4)
    assert torch.allclose(bias.grad, pull.sum(0))
    assert (x.grad - pull @ weight).norm() < 0.02 * x.grad.norm()
