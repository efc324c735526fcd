package framework

// Domains counts the matching pods in each domain of one topology key.
//
// It is built from the snapshot, yet answers for a node whose pods have since been added to or taken
// from, by counting that one node again. Plugins therefore need no AddPod or RemovePod.
type Domains struct {
	key     string
	matches func(*PodInfo) bool
	byNode  map[string]int
	byValue map[string]int
	total   int
}

// CountDomains counts over those of nodes that have the key.
func CountDomains(nodes []*NodeInfo, key string, matches func(*PodInfo) bool) *Domains {
	d := &Domains{key: key, matches: matches, byNode: map[string]int{}, byValue: map[string]int{}}
	for _, node := range nodes {
		if value, ok := node.Node.Labels[key]; ok {
			n := d.on(node)
			d.byNode[node.Name] = n
			d.byValue[value] += n
			d.total += n
		}
	}
	return d
}

// Around returns the count in a node's domain and the count in all domains, given the node's present
// pods. ok is false if the node lacks the key.
func (d *Domains) Around(node *NodeInfo) (here, everywhere int, ok bool) {
	value, ok := node.Node.Labels[d.key]
	if !ok {
		return 0, d.total, false
	}
	change := 0
	if before, counted := d.byNode[node.Name]; counted {
		change = d.on(node) - before
	}
	return d.byValue[value] + change, d.total + change, true
}

// LeastElsewhere returns the lowest count among the domains that a node is not in, and their number.
func (d *Domains) LeastElsewhere(node *NodeInfo) (least, domains int) {
	own := node.Node.Labels[d.key]
	for value, n := range d.byValue {
		if value != own {
			if domains++; domains == 1 || n < least {
				least = n
			}
		}
	}
	return least, domains
}

func (d *Domains) on(node *NodeInfo) int {
	n := 0
	for _, pod := range node.Pods {
		if d.matches(pod) {
			n++
		}
	}
	return n
}
