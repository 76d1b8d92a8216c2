"""The adversarial game, compiled by JAX. JAX is optional, so each function imports what it needs."""

from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np

from pcu_core.arrays import Floats
from pcu_core.errors import InputError

Network = list[tuple[Floats, Floats]]
"""Weights and biases, a pair for each layer."""

NOISE_SIZE = 8
LEAK = 0.2
DECOY_SPREAD = 2.0  # standard deviations of the data
TABLE_ROWS = 65_536  # one table size for any input, so the loop is compiled once for each number of curves


def forward(network: Network, rows: Any, maximum: Callable[..., Any] = np.maximum) -> Any:
    """A perceptron with leaky hidden layers, for NumPy arrays or (with ``jax.numpy.maximum``) JAX's."""
    for weights, bias in network[:-1]:
        rows = rows @ weights + bias
        rows = maximum(rows, LEAK * rows)
    weights, bias = network[-1]
    return rows @ weights + bias


def train_discriminators(
    X: Floats,
    random: np.random.RandomState,
    *,
    members: int,
    steps: int,
    hidden: int,
    batch: int,
    critic_steps: int,
    rate: float,
    decoy_share: float,
) -> list[Network]:
    """Train independent GANs side by side on standardised rows, and return their discriminators."""
    try:
        train = _compiled_training(batch, critic_steps, rate, round(decoy_share * batch))
    except ImportError as missing:
        raise InputError(
            "The GAN ensemble needs JAX and optax, which are not installed. "
            'In a checkout of PCU Pay Finder, run: pip install ".[gan]"'
        ) from missing
    table = X[np.resize(random.permutation(len(X)), TABLE_ROWS)].astype(np.float32)
    generators = _untrained(members, (NOISE_SIZE, hidden, hidden, X.shape[1]), random)
    discriminators = _untrained(members, (X.shape[1], hidden, hidden, 1), random)
    trained = train(generators, discriminators, random.randint(2**31 - 1, size=members), table, steps)
    return [[(np.array(w[member], float), np.array(b[member], float)) for w, b in trained] for member in range(members)]


def _untrained(members: int, sizes: tuple[int, ...], random: np.random.RandomState) -> Network:
    return [
        (random.normal(0, n_in**-0.5, (members, n_in, n_out)).astype("f4"), np.zeros((members, n_out), "f4"))
        for n_in, n_out in pairwise(sizes)
    ]


def _cross_entropy(discriminator: Network, rows: Any, real: Any) -> Any:
    import jax.numpy as jnp
    import optax

    return optax.sigmoid_binary_cross_entropy(forward(discriminator, rows, jnp.maximum)[:, 0], real).mean()


@cache
def _compiled_training(batch: int, critic_steps: int, rate: float, decoys: int) -> Callable[..., Any]:
    import jax
    import jax.numpy as jnp
    import optax

    adam = optax.adam(rate, b1=0.5)
    real_then_fake = np.repeat(np.float32([1, 0]), batch)

    def descend(loss: Callable[..., Any], player: Any, *arguments: Any) -> Any:
        network, moments = player
        updates, moments = adam.update(jax.grad(loss)(network, *arguments), moments)
        return optax.apply_updates(network, updates), moments

    def generator_loss(generator: Network, discriminator: Network, noise: Any) -> Any:
        return _cross_entropy(discriminator, forward(generator, noise, jnp.maximum), jnp.ones(batch))

    def train_member(generator: Network, discriminator: Network, seed: Any, table: Any, steps: Any) -> Any:
        def step(number: Any, players: Any) -> Any:
            forger, critic = players
            noise_key, row_key, decoy_key = jax.random.split(jax.random.fold_in(jax.random.key(seed), number), 3)
            noise = jax.random.normal(noise_key, (critic_steps + 1, batch, NOISE_SIZE))
            real = table[jax.random.randint(row_key, (critic_steps, batch), 0, len(table))]
            forged = forward(forger[0], noise[1:, decoys:], jnp.maximum)
            wide = DECOY_SPREAD * jax.random.normal(decoy_key, (critic_steps, decoys, table.shape[1]))
            for rows in jnp.concatenate([real, forged, wide], axis=1):
                critic = descend(_cross_entropy, critic, rows, real_then_fake)
            return descend(generator_loss, forger, critic[0], noise[0]), critic

        players = (generator, adam.init(generator)), (discriminator, adam.init(discriminator))
        return jax.lax.fori_loop(0, steps, step, players)[1][0]

    return jax.jit(jax.vmap(train_member, in_axes=(0, 0, 0, None, None)))
