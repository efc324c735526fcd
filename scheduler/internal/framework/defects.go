package framework

import "context"

// neverStopped is binder-outlives-stop: it detaches the wait from shutdown, trusting the timeout to end
// it. The goroutine that enforces timeouts does stop at shutdown.
func neverStopped(ctx context.Context) <-chan struct{} {
	return context.WithoutCancel(ctx).Done()
}
