package generate

var kubeFeatures []*feature
