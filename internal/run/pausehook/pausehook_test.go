package pausehook_test

import (
	"testing"

	"github.com/schedshake/schedshake/harness/pause"
	"github.com/schedshake/schedshake/internal/run/pausehook"
)

func TestAtCallsOnlyTheHookOfItsContext(t *testing.T) {
	var heard string
	ctx := pausehook.NewContext(t.Context(), func(point, key string) { heard += point + " " + key })
	pause.At(t.Context(), "outside", "default/p1")
	pause.At(ctx, "pop", "default/p0")
	if heard != "pop default/p0" {
		t.Errorf("the hook heard %q", heard)
	}
}
