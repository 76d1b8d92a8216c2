"""The adversarial game, compiled by JAX. JAX is optional, so each function imports what it needs."""

from collections.abc import Callable
from dataclasses import dataclass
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
DECOY_SCALE, DECOY_REACH = 0.3, 30  # in standard deviations of the data
STEPS_AT_ONCE = 100


@dataclass(frozen=True)
class Game:
    members: int
    hidden: int
    batch: int
    decoys: int
    critic_steps: int
    rate: float


def forward(network: Network, rows: Any, where: Callable[..., Any] = np.where) -> Any:
    """A perceptron with leaky hidden layers, for NumPy arrays or (with ``jax.numpy.where``) JAX's."""
    for weights, bias in network[:-1]:
        rows = rows @ weights + bias
        rows = where(rows > 0, rows, LEAK * rows)
    weights, bias = network[-1]
    return rows @ weights + bias


def train_discriminators(X: Floats, game: Game, steps: int, rng: np.random.Generator) -> list[Network]:
    """Train independent GANs side by side on standardised rows, and return their discriminators."""
    try:
        start, play = _compiled(game.rate)
    except ImportError as missing:
        raise InputError(
            "The GAN ensemble needs JAX and optax, which are not installed. "
            'In a checkout of PCU Pay Finder, run: pip install ".[gan]"'
        ) from missing
    generators = _untrained(game, NOISE_SIZE, X.shape[1], rng)
    players = start(generators, _untrained(game, X.shape[1], 1, rng))
    for done in range(0, steps, STEPS_AT_ONCE):
        players = play(players, _deal(X, game, rng), min(STEPS_AT_ONCE, steps - done))
        np.asarray(players[1][0][-1][1])  # wait, or the hands of every later round would pile up in memory
    layers = [(np.array(weights, float), np.array(bias, float)) for weights, bias in players[1][0]]
    return [[(weights[member], bias[member]) for weights, bias in layers] for member in range(game.members)]


def _untrained(game: Game, inputs: int, outputs: int, rng: np.random.Generator) -> Network:
    return [
        (rng.standard_normal((game.members, n_in, n_out), "f") / n_in**0.5, np.zeros((game.members, n_out), "f"))
        for n_in, n_out in pairwise((inputs, game.hidden, game.hidden, outputs))
    ]


def _deal(X: Floats, game: Game, rng: np.random.Generator) -> tuple[Floats, Floats, Floats, Floats]:
    """For each member and step: the discriminator's real rows, decoys and noise, then the generator's noise."""
    turns = game.members, STEPS_AT_ONCE, game.critic_steps
    real = X[rng.integers(len(X), size=(*turns, game.batch))].astype("f")
    jolts = (DECOY_SCALE * rng.standard_cauchy((*turns, game.decoys, X.shape[1]))).clip(-DECOY_REACH, DECOY_REACH)
    return (
        real,
        real[..., : game.decoys, :] + jolts.astype("f"),
        rng.standard_normal((*turns, game.batch - game.decoys, NOISE_SIZE), "f"),
        rng.standard_normal((*turns[:2], game.batch, NOISE_SIZE), "f"),
    )


@cache
def _compiled(rate: float) -> tuple[Callable[..., Any], Callable[..., Any]]:
    """Functions that start the players, each a network with Adam's moments, and play steps, mapped over members."""
    import jax
    import jax.numpy as jnp
    import optax

    adam = optax.adam(rate, b1=0.5)

    def cross_entropy(discriminator: Network, rows: Any, is_real: Any) -> Any:
        return optax.sigmoid_binary_cross_entropy(forward(discriminator, rows, jnp.where)[:, 0], is_real).mean()

    def generator_loss(generator: Network, discriminator: Network, noise: Any) -> Any:
        return cross_entropy(discriminator, forward(generator, noise, jnp.where), jnp.ones(len(noise)))

    def descend(loss: Callable[..., Any], player: Any, *arguments: Any) -> Any:
        network, moments = player
        updates, moments = adam.update(jax.grad(loss)(network, *arguments), moments)
        return optax.apply_updates(network, updates), moments

    def play(players: Any, hands: Any, steps: Any) -> Any:
        def step(number: Any, players: Any) -> Any:
            forger, critic = players
            real, decoys, critic_noise, noise = (hand[number] for hand in hands)
            shown = jnp.concatenate([real, decoys, forward(forger[0], critic_noise, jnp.where)], axis=1)
            is_real = jnp.arange(shown.shape[1]) < real.shape[1]
            critic, _ = jax.lax.scan(lambda c, rows: (descend(cross_entropy, c, rows, is_real), None), critic, shown)
            return descend(generator_loss, forger, critic[0], noise), critic

        return jax.lax.fori_loop(0, steps, step, players)

    def start(*networks: Network) -> Any:
        return tuple((network, adam.init(network)) for network in networks)

    return jax.jit(jax.vmap(start)), jax.jit(jax.vmap(play, in_axes=(0, 0, None)))
