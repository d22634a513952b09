"""Optuna's TPE and the package cmaes on the problems in a JSON file. Prints the options that each chose for each problem."""
import json
import sys
import warnings

import cmaes
import numpy as np
import optuna

warnings.simplefilter("ignore")
optuna.logging.set_verbosity(optuna.logging.ERROR)


def loss(problem, x):
    total = 400.0 if x[0] > problem["cliff"] else 0.0
    offsets = np.subtract(x, problem["best"])
    offsets[1] -= problem["bend"] * (np.sin(np.pi * x[0]) - np.sin(np.pi * problem["best"][0]))
    for term in problem["terms"]:
        z, skew = np.dot(term["direction"], offsets), term["skew"]
        total += term["weight"] * (z * z if skew == 0 else 2 * (np.exp(skew * z) - 1 - skew * z) / skew**2)
    plain = problem["plain"]
    return total if plain is None else plain * (1 - np.exp(-total / plain))


def losses_against_start(problem, x, games, random):
    behind = loss(problem, x) - loss(problem, problem["start"])
    return random.binomial(games, 1 / (1 + 10 ** (-behind / 400)))


def tpe(problem, seed):
    random, names = np.random.default_rng(seed), [str(i) for i in range(len(problem["best"]))]
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed))
    play = lambda trial: losses_against_start(problem, [trial.suggest_float(name, 0, 1) for name in names], problem["games"] // 100, random)
    study.enqueue_trial(dict(zip(names, problem["start"])))
    study.optimize(play, n_trials=100)
    return [study.best_params[name] for name in names]


def cma(problem, seed):
    random, size = np.random.default_rng(seed), len(problem["best"])
    search = cmaes.CMA(mean=np.array(problem["start"]), sigma=0.2, bounds=np.array([[0.0, 1.0]] * size), population_size=20, seed=seed)
    for _ in range(10):
        search.tell([(x, losses_against_start(problem, x, problem["games"] // 200, random)) for x in [search.ask() for _ in range(20)]])
    return np.clip(search._mean, 0, 1).tolist()


problems = json.load(open(sys.argv[1]))
print(json.dumps([[method(problem, seed) for seed, problem in enumerate(problems)] for method in (tpe, cma)]))
