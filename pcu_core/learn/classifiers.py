"""The classifiers on offer by name, as routers and as the final classifier."""

from pcu_core.learn.clusterers import Algorithm, Parameter

EXACT = "Exact"

CLASSIFIERS = {
    "KNN": Algorithm("sklearn.neighbors.KNeighborsClassifier", {"n_neighbors": Parameter("Neighbours", 5, 1, 100)}),
    "Random forest": Algorithm(
        "sklearn.ensemble.RandomForestClassifier", {"n_estimators": Parameter("Trees", 50, 5, 500)}
    ),
    "SVC": Algorithm("sklearn.svm.SVC", {"C": Parameter("Penalty C", 1.0, 0.01, 100)}),
    "AdaBoost": Algorithm("sklearn.ensemble.AdaBoostClassifier", {"n_estimators": Parameter("Stumps", 50, 5, 500)}),
    "XGBoost": Algorithm("xgboost.XGBClassifier", {"n_estimators": Parameter("Trees", 100, 5, 1000)}),
    "Fisher discriminant": Algorithm("sklearn.discriminant_analysis.LinearDiscriminantAnalysis"),
    "Potential function": Algorithm("pcu_core.learn.facies.potential_function.PotentialFunctionClassifier"),
    "LS-SVM": Algorithm("pcu_core.learn.facies.lssvm.LSSVMClassifier", {"C": Parameter("Penalty C", 10.0, 0.01, 1000)}),
}
