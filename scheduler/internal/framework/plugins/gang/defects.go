package gang

import "github.com/schedshake/schedshake/scheduler/internal/framework"

// lapsedButForTimeouts is gang-counts-rejected: it clears up after failed binds and cancelled waits, and
// overlooks the member whose wait timed out.
func (m *member) lapsedButForTimeouts() bool { return !m.in(framework.TimedOut) && m.lapsed() }
