// Package resources does exact arithmetic on resource quantities.
package resources

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"

	"k8s.io/apimachinery/pkg/api/resource"
)

// Amount is a signed 128-bit count of thousandths. An int64 of thousandths ends near 9P, and the API
// accepts far more than that.
type Amount struct {
	high int64
	low  uint64
}

// Largest is the greatest quantity that is kept exactly. It leaves room to add up a hundred million.
const Largest = 1e27

// beyond stands for every quantity above Largest.
var beyond = Amount{high: 1 << 36}

// Milli returns n thousandths.
func Milli(n int64) Amount { return Amount{high: n >> 63, low: uint64(n)} }

// FromQuantity converts q, rounding up to a thousandth. A negative q counts as zero.
func FromQuantity(q resource.Quantity) Amount {
	if q.Sign() <= 0 {
		return Amount{}
	}
	// The estimate comes first because exact work on 1e999999999 would not finish.
	switch estimate := q.AsApproximateFloat64(); {
	case estimate <= 0.0005:
		return Milli(1)
	case estimate < 1e15:
		return Milli(q.MilliValue())
	case estimate > Largest:
		return beyond
	}
	decimal := q.AsDec()
	n := new(big.Int).Set(decimal.UnscaledBig())
	if shift := 3 - int64(decimal.Scale()); shift >= 0 {
		n.Mul(n, powerOfTen(shift))
	} else if _, rest := n.QuoRem(n, powerOfTen(-shift), new(big.Int)); rest.Sign() > 0 {
		n.Add(n, big.NewInt(1))
	}
	low := new(big.Int).And(n, new(big.Int).SetUint64(math.MaxUint64)).Uint64()
	return Amount{high: n.Rsh(n, 64).Int64(), low: low}
}

func powerOfTen(exponent int64) *big.Int {
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(exponent), nil)
}

// Quantity converts a back, exactly.
func (a Amount) Quantity() resource.Quantity {
	if n, exact := a.Int64(); exact {
		return *resource.NewMilliQuantity(n, resource.DecimalSI)
	}
	n := big.NewInt(a.high)
	n.Lsh(n, 64).Add(n, new(big.Int).SetUint64(a.low))
	return resource.MustParse(n.String() + "m")
}

// Int64 returns the nearest int64 of thousandths, and whether it is exact.
func (a Amount) Int64() (n int64, exact bool) {
	switch {
	case a == Milli(int64(a.low)):
		return int64(a.low), true
	case a.high < 0:
		return math.MinInt64, false
	}
	return math.MaxInt64, false
}

// Float returns a roughly, for scores and shares.
func (a Amount) Float() float64 { return float64(a.high)*(1<<64) + float64(a.low) }

// Add returns a + b.
func (a Amount) Add(b Amount) Amount {
	low, carry := bits.Add64(a.low, b.low, 0)
	return Amount{high: a.high + b.high + int64(carry), low: low}
}

// Sub returns a - b.
func (a Amount) Sub(b Amount) Amount {
	low, borrow := bits.Sub64(a.low, b.low, 0)
	return Amount{high: a.high - b.high - int64(borrow), low: low}
}

// Exceeds reports whether a > b.
func (a Amount) Exceeds(b Amount) bool {
	return cmp.Or(cmp.Compare(a.high, b.high), cmp.Compare(a.low, b.low)) > 0
}

// IsZero reports whether a is zero.
func (a Amount) IsZero() bool { return a == Amount{} }

// Exact reports whether a is small enough to stand for one quantity only.
func (a Amount) Exact() bool { return beyond.Exceeds(a) }
