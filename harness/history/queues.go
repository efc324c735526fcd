package history

import (
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
)

// Queue is one node of a scheduler's queue tree.
type Queue struct {
	Name, Parent string
	// Capability is the limit in force. It is nil if undefined.
	Capability v1.ResourceList
	Used       v1.ResourceList
}

// QueueConfig is the outcome of loading one queue configuration.
type QueueConfig struct {
	At time.Duration
	// Text is the configuration. It is empty for one that was deleted.
	Text     string
	Accepted bool
	// Queues is the tree in force afterwards.
	Queues []Queue
}

// PodInfoOp is one operation on the scheduler's record of a pod.
type PodInfoOp struct {
	At time.Duration
	// ID tells records apart.
	ID  uint64
	Pod types.UID
	// Kind is "new", "read", "set", "share", "move" or "drop".
	Kind string
	// Owner made the operation. To is the new holder of a share or move.
	Owner, To string
}
