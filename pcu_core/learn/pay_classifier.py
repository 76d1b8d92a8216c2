"""What the scikit-learn classifiers of pay share."""

from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets, type_of_target

from pcu_core.arrays import Ints
from pcu_core.errors import InputError


class PayClassifier(ClassifierMixin, BaseEstimator):
    """Pay is the greater of two labels."""

    def _fit_classes(self, y: Any) -> Ints:
        """Sets ``classes_``, and returns 1 for pay and 0 for other rock."""
        check_classification_targets(y)
        if type_of_target(y) != "binary":
            raise InputError("Only binary classification is supported. Choose one class as pay: y == code.")
        self.classes_, pay = np.unique(y, return_inverse=True)
        return np.ones_like(pay) if self.classes_.tolist() == [1] else pay

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags
