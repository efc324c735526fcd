package generate

var volcanoFeatures []*feature
