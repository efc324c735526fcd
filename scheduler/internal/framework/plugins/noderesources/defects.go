package noderesources

import (
	"math"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/schedshake/schedshake/scheduler/internal/resources"
)

// addInInt64 is request-overflow: it counts millicores, or whole units of anything else, in an int64.
// Each term is clamped, and their sum is not.
func addInInt64(name v1.ResourceName, a, b resources.Amount) resources.Amount {
	scale := resource.Scale(0)
	if name == v1.ResourceCPU {
		scale = resource.Milli
	}
	clamped := func(amount resources.Amount) int64 {
		quantity := amount.Quantity()
		if quantity.Cmp(*resource.NewScaledQuantity(math.MaxInt64, scale)) > 0 {
			return math.MaxInt64
		}
		return quantity.ScaledValue(scale)
	}
	return resources.FromQuantity(*resource.NewScaledQuantity(clamped(a)+clamped(b), scale))
}
