import numpy as np

from benchmarks.style_figures import in_own_cluster


def test_cluster_accuracy_is_averaged_per_author():
    second = np.array([False] * 8 + [True] * 2)
    assert in_own_cluster(np.zeros(10, dtype=int), second) == 0.5
    assert in_own_cluster(np.array([1] * 6 + [2] * 2 + [0, 1]), second) == (6 / 8 + 1 / 2) / 2
