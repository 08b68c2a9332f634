"""Linear classifiers over the feature library: the published methods, a few lines each."""
