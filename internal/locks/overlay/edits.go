package overlay

// An edit replaces an anchor in one file of the standard library. No edit adds
// a line, so positions in stack traces still match the user's GOROOT.
type edit struct {
	file string // relative to GOROOT/src
	// function confines the edit to the function whose declaration starts with
	// "func " and this text. Empty means the whole file.
	function string
	anchor   string
	// replacement may include the anchor as "$0".
	replacement string
	count       int // how often the anchor must occur
}

// edits connects the standard library to the code in the folder inject.
var edits = []edit{
	// Lock operations make way for the wrappers in sync_hooks.go.txt.
	{"sync/mutex.go", "", "func (m *Mutex) Lock()", "func (m *Mutex) lock()", 1},
	{"sync/mutex.go", "", "func (m *Mutex) TryLock()", "func (m *Mutex) tryLock()", 1},
	{"sync/mutex.go", "", "func (m *Mutex) Unlock()", "func (m *Mutex) unlock()", 1},
	{"sync/rwmutex.go", "", "func (rw *RWMutex) Lock()", "func (rw *RWMutex) lock()", 1},
	{"sync/rwmutex.go", "", "func (rw *RWMutex) RLock()", "func (rw *RWMutex) rLock()", 1},
	{"sync/rwmutex.go", "", "func (rw *RWMutex) TryLock()", "func (rw *RWMutex) tryLock()", 1},
	{"sync/rwmutex.go", "", "func (rw *RWMutex) TryRLock()", "func (rw *RWMutex) tryRLock()", 1},
	{"sync/rwmutex.go", "", "func (rw *RWMutex) Unlock()", "func (rw *RWMutex) unlock()", 1},
	{"sync/rwmutex.go", "", "func (rw *RWMutex) RUnlock()", "func (rw *RWMutex) rUnlock()", 1},
	// An RWMutex's inner Mutex is no point of its own.
	{"sync/rwmutex.go", "", "rw.w.Lock()", "rw.w.lock()", 1},
	{"sync/rwmutex.go", "", "rw.w.TryLock()", "rw.w.tryLock()", 1},
	{"sync/rwmutex.go", "", "rw.w.Unlock()", "rw.w.unlock()", 2},

	// Virtual time goes on during a wait for a mutex that the bubble holds.
	{"runtime/runtime2.go", "", "\tbubble  *synctestBubble", "$0; shakeInHook uint64; shakeIdle bool", 1},
	{"runtime/sema.go", "semacquire1(", "goparkunlock(", "gp.shakeIdle = shakeWaitsOnBubble(gp, reason); $0", 1},
	{"runtime/synctest.go", "", "gp.waitreason.isIdleInSynctest()", "shakeIsIdle(gp)", 2},
	{"runtime/sema.go", "internal_sync_nanotime(", "return nanotime()", "return shakeMutexNow()", 1},

	// A channel or a timer in a global belongs to whichever scenario uses it.
	{"runtime/chan.go", "chansend(", foreignChannel, "shakeAdopt(c); $0", 1},
	{"runtime/chan.go", "chanrecv(", foreignChannel, "shakeAdopt(c); $0", 1},
	{"runtime/chan.go", "closechan(", foreignChannel, "shakeAdopt(c); $0", 1},
	{"runtime/chan.go", "send(", "if c.bubble != nil &&", "if shakeIsStranded(sg.g) || c.bubble != nil &&", 1},
	{"runtime/chan.go", "recv(", "if c.bubble != nil &&", "if shakeIsStranded(sg.g) || c.bubble != nil &&", 1},
	{"runtime/chan.go", "", "if c.bubble != nil {", "if c.bubble != nil || shakeControls(gp) {", 2},
	{"runtime/select.go", "selectgo(", "if cas.c.bubble != nil {", "shakeAdopt(cas.c); $0", 1},
	{"runtime/select.go", "selectgo(", "gp.bubble != nil && allSynctest", "$0 || shakeControls(gp)", 1},
	{"runtime/time.go", "", "if t.isFake && getg().bubble == nil {", "shakeAdoptTimer(&t.timer); $0", 2},

	// Goroutines of the bubble take turns.
	{"runtime/proc.go", "runqput(", "if !haveSysmon && next {", "if shakeEnqueue(pp, gp, next) { return }; $0", 1},
	{"runtime/proc.go", "findRunnable(", "now, pollUntil, _ := pp.timers.check(", "shakeDispatch(pp); $0", 1},
	{"runtime/proc.go", "handoffp(", "if !runqempty(pp) ||", "shakeDispatch(pp); $0", 1},
	{"runtime/proc.go", "goschedImpl(", "dropg()", "$0; if shakeYield(gp, preempted) { schedule() }", 1},
	{"runtime/coro.go", "coroswitch_m(", "gogo(&gnext.sched)", "shakePassTurn(gp, gnext); $0", 1},

	// Random choices follow the seed.
	{"runtime/select.go", "selectgo(", "cheaprandn(", "shakeSelectRand(", 1},
	{"runtime/time.go", "", "t.rand = cheaprand()", "t.rand = shakeTimerRand()", 1},
	{"runtime/rand.go", "", "//go:linkname rand\nfunc rand()", "//\nfunc shakeStockRand()", 1},
	{"runtime/rand.go", "randn(", "uint32(rand())", "uint32(shakeUserRand())", 1},
	{"runtime/rand.go", "legacy_fastrand(", "uint32(rand())", "uint32(shakeUserRand())", 1},
	{"runtime/rand.go", "legacy_fastrand64(", "return rand()", "return shakeUserRand()", 1},
	{"math/rand/rand.go", "", randLink, userRandLink, 1},
	{"math/rand/v2/rand.go", "", randLink, userRandLink, 1},
	{"hash/maphash/maphash_runtime.go", "", randLink, userRandLink, 1},
	{"os/tempfile.go", "", randLink, freshRandLink, 1},
	{"net/dnsclient.go", "", randLink, freshRandLink, 1},

	// A map made before the scenario is laid out alike in every process. Where
	// an iteration starts is still random, or follows the seed.
	{"runtime/alg.go", "", "hashkey[i] = uintptr(bootstrapRand())", "hashkey[i] = uintptr(uint64(i+1) * 0x9e3779b97f4a7c15)", 1},
	{"runtime/alg.go", "", "key[i] = bootstrapRand()", "key[i] = uint64(i+1) * 0x9e3779b97f4a7c15", 1},
	{"internal/runtime/maps/map.go", "", "m.seed = uintptr(rand())", "m.seed = 1", 4},
	{"internal/sync/hashtriemap.go", "", "ht.seed = uintptr(runtime_rand())", "ht.seed = 1", 1},

	// Timers and pools hide no races.
	{"runtime/time.go", "(t *timer) unlockAndRun(", `t.trace("unlockAndRun")`, "$0; var raceContext uintptr; var raceFresh bool", 1},
	{"runtime/time.go", "(t *timer) unlockAndRun(", "raceacquirectx(tsLocal.raceCtx, unsafe.Pointer(t))", "raceContext, raceFresh = shakeTimerContext(t, bubble, tsLocal.raceCtx)", 1},
	{"runtime/time.go", "(t *timer) unlockAndRun(", "if ts != nil {\n\t\tts.unlock()", "if raceFresh { getg().racectx = raceContext }; $0", 1},
	{"runtime/time.go", "(t *timer) unlockAndRun(", "gp.racectx = 0", "$0; if raceFresh { racectxend(raceContext) }", 1},
	{"sync/pool.go", "(p *Pool) Put(", "if x == nil {", "if x == nil || race.Enabled && shakeControlled() {", 1},
}

// movedInGo127 gives the later home of code that edits finds by its earlier one.
var movedInGo127 = map[string]string{
	"hash/maphash/maphash_runtime.go": "hash/maphash/maphash.go",
	"runtime/alg.go":                  "internal/runtime/maps/runtime_alg.go",
}

const (
	foreignChannel = "if c.bubble != nil && getg().bubble != c.bubble {"

	randLink      = "runtime_rand runtime.rand\n"
	userRandLink  = "runtime_rand runtime.shakeUserRand\n"
	freshRandLink = "runtime_rand runtime.shakeFreshRand\n"
)
