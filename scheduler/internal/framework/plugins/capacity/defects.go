package capacity

import "github.com/schedshake/schedshake/scheduler/internal/backend/quota"

// leafOnly is leaf-only-quota: a leaf's effective capability is within its ancestors', so they look
// checked already. Its siblings' usage is forgotten.
func leafOnly(path []quota.Level) []quota.Level { return path[:1] }
