package generate

var yunikornFeatures []*feature
