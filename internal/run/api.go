package run

type apiCache struct{}

func (p *play) defineAPI() error { return nil }

func (p *play) recordAPI(*Result) {}
