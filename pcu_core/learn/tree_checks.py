"""Trees come out of files that people mail to each other, and XGBoost follows a bad index out of its memory."""

from dataclasses import dataclass

import msgspec
import numpy as np

from pcu_core.arrays import Ints


def check_branches(left: Ints, right: Ints, feature: Ints, columns: int) -> None:
    """Every walk from the root ends at a leaf, and reads only columns that exist."""
    inner = np.flatnonzero(left != -1)
    children = np.stack([left[inner], right[inner]])
    in_range = (children > inner).all() and (children < len(left)).all()
    if not (len(left) and in_range and (feature[inner] >= 0).all() and (feature[inner] < columns).all()):
        raise ValueError("a tree's branches lead nowhere")


@dataclass
class _Tree:
    id: int
    left_children: list[int]
    right_children: list[int]
    parents: list[int]
    split_indices: list[int]
    split_type: list[int]
    tree_param: dict[str, str]


def check_booster(json: bytes) -> None:
    """Accept only what this package writes: one group of plain trees with numeric splits."""
    learner = msgspec.json.decode(json)["learner"]
    model, sizes = learner["gradient_booster"]["model"], learner["learner_model_param"]
    trees = msgspec.convert(model["trees"], list[_Tree])
    plain = sizes["num_class"] == "0" and sizes["num_target"] == "1" and not any(model["tree_info"])
    if not plain or model["iteration_indptr"] != list(range(len(trees) + 1)):
        raise ValueError("the booster is of a kind that this package does not write")
    for number, tree in enumerate(trees):
        left, right, feature = map(np.array, (tree.left_children, tree.right_children, tree.split_indices))
        check_branches(left, right, feature, int(sizes["num_feature"]))
        parents_exist = all(0 <= parent < len(left) for parent in tree.parents[1:])
        if tree.id != number or any(tree.split_type) or tree.tree_param["size_leaf_vector"] != "1" or not parents_exist:
            raise ValueError("a boosted tree is malformed")
