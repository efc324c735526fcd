package finding

import (
	"context"

	"github.com/schedshake/schedshake/internal/finding/known"
	"github.com/schedshake/schedshake/internal/judge"
)

// MayReconsider reports whether a hit that Excuse has left may only have taken another course on the
// baseline, or without the user's plugins.
func (in Investigator) MayReconsider(f judge.Finding) bool {
	return !in.Sought.Covers(f.Signature) && (in.Baseline != nil || in.mayBeUpstream(f))
}

// Reconsider shrinks such a hit and tries again, since a short scenario has few courses. It returns the hit with
// an Excuse, or else its repro.
func (in Investigator) Reconsider(ctx context.Context, hit Repro) (Repro, error) {
	return in.reconsider(ctx, hit, nil)
}

func (in Investigator) reconsider(ctx context.Context, hit Repro, avoid known.List) (Repro, error) {
	// Shrinking that kept the hit from being excused would keep every accident that changes the course.
	free := in
	free.Baseline, free.Info.Released = nil, false
	if in.Baseline != nil {
		free.Known = nil
	}
	small, err := free.minimize(ctx, hit, avoid)
	if err != nil || small.Reproduced == 0 {
		return small, err
	}
	if small, excused, err := in.excuseShrunk(ctx, hit, small); excused || err != nil || small.Excuse == nil {
		return small, err
	}
	// It has slid into an old bug with the same symptom.
	if small, err = in.minimize(ctx, hit, avoid); err != nil || small.Reproduced == 0 {
		return small, err
	}
	if looked, excused, err := in.excuseShrunk(ctx, hit, small); excused || err != nil {
		return looked, err
	}
	return small, nil
}

// excuseShrunk returns the hit with the Excuse of its shrunk form, if that has one and the hit needs what
// that does. Otherwise it returns the shrunk form.
func (in Investigator) excuseShrunk(ctx context.Context, hit, small Repro) (_ Repro, excused bool, err error) {
	looked := small
	if in.Baseline != nil {
		looked, err = in.nearBaseline(ctx, small)
	}
	if err == nil && looked.Excuse == nil && in.mayBeUpstream(hit.Finding) {
		looked, err = in.excuseByRelease(ctx, small)
	}
	if err != nil || looked.Excuse == nil {
		return small, false, err
	}
	same, _, err := in.match(ctx, hit, known.List{known.Of(small.Identity())})
	if same == nil {
		return looked, false, err
	}
	hit.Excuse, hit.WithoutPlugins = looked.Excuse, looked.WithoutPlugins
	return hit, true, nil
}
